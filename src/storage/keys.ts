// What the page keeps in `localStorage` that decides how it first looks.

export const THEME_KEY = 'toolwire.theme';
/** The id of the draft that a new tab starts from. */
export const LATEST_KEY = 'toolwire.latest';
/** Set once the offer of the first lesson has been answered. */
export const OFFER_KEY = 'toolwire.offered';
