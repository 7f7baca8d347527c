export { decode } from './decode/decode';
