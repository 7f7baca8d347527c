import { expose } from 'comlink';
import { jobs } from './masking-jobs';

expose(jobs);
