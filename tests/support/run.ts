import { getResponse } from 'msw';
import { createValidator } from '../../src/core/schema/validate';
import { mockHandlers } from '../../src/mock/handlers';
import { respond } from '../../src/mock/respond';
import { Run } from '../../src/run/run';
import { LaneSessions } from '../../src/sandbox/lane-sessions';
import { mockTransport } from '../../src/transport/mock';
import { ORDER_STATUS } from '../../src/workspace/examples';
import { createWorkspace } from '../../src/workspace/workspace';

const validate = createValidator();
const BASE = 'http://localhost/mock';

/** A route to MSW's handlers that lists the formats it is asked for. */
function route(asked) {
  const answer = (request) => {
    asked.push(request.format);
    return respond(request, validate);
  };
  const handlers = mockHandlers(BASE, answer, 0);
  return { base: BASE, fetch: (request) => getResponse(handlers, request) };
}

/**
 * The real engine on the mock and the real sandbox. `endpoints` makes lanes live: their server is the mock under
 * another name, unless `server` gives another transport.
 */
export async function openRun(state = {}, { endpoints = {}, server } = {}) {
  const sessions = new LaneSessions();
  const host = {
    workspace: createWorkspace({ ...state, setup: { ...ORDER_STATUS, ...state.setup } }),
    endpoints,
    copies: [],
    sentToMock: [],
    sentLive: [],
    handled: [],
    save(run) {
      host.workspace = { ...host.workspace, run };
    },
    keepCopy: () => host.copies.push(host.workspace),
    onChange: () => undefined,
    endpointOf: (id) => host.endpoints[id],
    liveTransport(format, _endpoint, signal) {
      const send = server ?? mockTransport(format, route([]), { scenario: 'auto', signal });
      return async (...sent) => {
        host.sentLive.push(format.id);
        return { ...(await send(...sent)), live: true };
      };
    },
    mockRoute: async () => route(host.sentToMock),
    validate: async (schema, value) => validate(schema, value),
    runHandler(job) {
      host.handled.push(job.lane);
      return sessions.run(job);
    },
  };
  const run = new Run(host);
  await run.sync();
  return {
    run,
    host,
    lane(id) {
      const lane = run.snapshot.lanes.find(({ loop }) => loop.format.id === id);
      return { ...lane, last: lane.steps.at(-1), of: (kind) => lane.steps.filter((step) => step.kind === kind) };
    },
    /** Opens what was saved, as a reload or a link does. */
    reload: (options) => openRun(JSON.parse(JSON.stringify(host.workspace)), options),
    show(lanes) {
      host.workspace = { ...host.workspace, lanes };
      return run.sync();
    },
  };
}
