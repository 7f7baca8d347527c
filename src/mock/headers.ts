/** The header in which the official SDKs count their retries. */
export const ATTEMPT_HEADER = 'x-stainless-retry-count';
/** Carries the move that the mock must make, as JSON in percent-encoding. */
export const MOVE_HEADER = 'x-toolwire-move';
/** Marks a response as the mock's, so that one that slipped past to the web server can be told apart. */
export const MOCK_HEADER = 'x-toolwire-mock';
