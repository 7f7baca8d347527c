// The build puts this script in the page's head, so it runs before anything is drawn.
import { LATEST_KEY, OFFER_KEY, THEME_KEY } from '../../storage/keys';
import { readLocal } from '../../storage/local';
import { holdInput } from './early-input';

const root = document.documentElement;

root.dataset.theme = readLocal(THEME_KEY) ?? 'system';
root.toggleAttribute('data-offered', readLocal(OFFER_KEY) !== undefined);
// The HTML holds the first example, which must not show when a link or a draft may take its place.
root.toggleAttribute('data-restoring', Boolean(location.hash || history.state || readLocal(LATEST_KEY)));

holdInput();
