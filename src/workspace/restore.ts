// What opens saved state. A first visit has none, so the page loads this when it has a link, a draft or a file.

export { loadDraft } from './drafts';
export { fromFile, fromFragment, isWorkspaceFile, MAX_FILE_BYTES, tooLarge } from './link';
