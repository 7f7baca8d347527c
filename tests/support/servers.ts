import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { loadFormats } from '../../src/core/formats';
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
export async function scripted({ url, body }, scenario = 'auto') {
  const format = (await loadFormats()).find(({ request }) => request.pathPattern.test(url.split('?')[0]));
  const answer = await respond({ format: format.id, scenario, path: url, text: body, attempt: 1 }, validate);
  return {
    status: answer.status,
    frames: [answer.body].flat().map((frame) => Buffer.from(frame)),
    type: Array.isArray(answer.body) ? format.stream.framing.contentType : 'application/json',
  };
}

export async function answerByScript(seen, response, scenario) {
  const { status, frames, type } = await scripted(seen, scenario);
  response.writeHead(status, { 'content-type': type }).end(Buffer.concat(frames));
}
