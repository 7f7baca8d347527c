/** A link, a file or a draft that cannot be opened. Its message is written for the user. */
export class UnreadableError extends Error {}
