// Bedrock and Vertex take a Messages body with no `model`, and name the model in the path.

/** The same paths serve other makers' models, with other bodies. */
const BEDROCK = String.raw`/model/(?![^/]*\b(?:amazon|meta|mistral|cohere|openai|qwen|deepseek|ai21)\.)(?:arn[^/]*/)?[^/]+/invoke(?:-with-response-stream)?`;
const VERTEX = String.raw`(?<!/publishers/(?!anthropic/)[^/]+/models)/[^/]+:(?:rawPredict|streamRawPredict)`;

export const PATH_PATTERN = new RegExp(`(?:/messages|${BEDROCK}|${VERTEX})$`);

/** The model in a cloud's address, without the region and the version that the cloud adds. */
export const modelInUrl = (url = ''): string | undefined =>
  /\/models?\/.*?(claude-[a-z\d-]+?)(?:-v\d+)?[:%@/]/.exec(url)?.[1];
