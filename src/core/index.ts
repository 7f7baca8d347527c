export { decode } from './decode/decoded';
