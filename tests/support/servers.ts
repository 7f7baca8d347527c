import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { FORMATS } from '../../src/core/formats';
import { createValidator } from '../../src/core/schema/validate';
import { respond } from '../../src/mock/respond';

const validate = createValidator();

/** A server on a free loopback port that records what it is sent. */
export async function listen(handle) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const seen = { method: request.method, url: request.url, headers: request.headers, body: await text(request) };
    requests.push(seen);
    handle(seen, response, request);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    requests,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/** What the mock's script answers to a request that a loopback server received. */
export function scripted({ url, body }, scenario = 'auto') {
  const format = FORMATS.find(({ endpoint }) => url.endsWith(endpoint));
  const answer = respond({ format: format.id, scenario, text: body, attempt: 1 }, validate);
  return {
    status: answer.status,
    frames: [answer.body].flat(),
    type: Array.isArray(answer.body) ? 'text/event-stream' : 'application/json',
  };
}

export function answerByScript(seen, response, scenario) {
  const { status, frames, type } = scripted(seen, scenario);
  response.writeHead(status, { 'content-type': type }).end(frames.join(''));
}
