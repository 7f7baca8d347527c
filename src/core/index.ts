export { decode } from './decode/decoded';
export { translate } from './decode/translate';
