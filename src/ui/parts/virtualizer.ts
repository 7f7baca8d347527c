// A module of its own, so that only this part of the library is fetched, and only once a listing is long.
export { Virtualizer } from 'virtua/svelte';
