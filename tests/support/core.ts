import { loadFormat } from '../../src/core/formats';
import { advance } from '../../src/core/loop/advance';
import { loopSetup } from '../../src/core/loop/setup';
import { createValidator } from '../../src/core/schema/validate';
import { respond } from '../../src/mock/respond';
import { scenarioById } from '../../src/mock/scenarios';
import { Session } from '../../src/sandbox/session';
import { define } from '../../src/views/define/define';
import { withSource } from '../../src/views/define/describe';
import { ORDER_STATUS } from '../../src/workspace/examples';
import { createWorkspace } from '../../src/workspace/workspace';

export const validate = createValidator();

const setupWith = (setup) => createWorkspace({ setup: { ...ORDER_STATUS, ...setup } }).setup;

export const defineTools = (tools, switches = {}, wholeRequest = false) =>
  define({
    ...setupWith({
      tools: typeof tools === 'string' ? tools : JSON.stringify(tools, null, 2),
      switches: { strict: true, ...switches },
    }),
    wholeRequest,
    lanes: createWorkspace({}).lanes,
  });

export const laneJson = (definition, format) => JSON.parse(definition.lanes[format].json);

export async function loopFor(id, given = {}) {
  const setup = setupWith(given);
  const needs = scenarioById(setup.scenario).needs ?? {};
  const switches = { ...setup.switches, ...(needs.structured && { purpose: 'structured' }) };
  const format = await loadFormat(id);
  return withSource(setup.tools, ({ tools }) =>
    loopSetup(format, tools, { ...setup, switches, reasoning: needs.reasoning === true }),
  );
}

/** Runs one lane to its end on the mock and the real sandbox. `records` replace steps by their index. */
export async function runLane(id, given = {}, records = {}) {
  const { scenario, handlers } = setupWith(given);
  const loop = await loopFor(id, given);
  const session = await Session.start(handlers);
  const ports = {
    async send(request, attempt, onText) {
      const { status, body } = await respond({ format: id, scenario, ...request, attempt }, validate);
      const chunks = Array.isArray(body) ? body.map(loop.format.stream.framing.decoder()) : [body];
      chunks.forEach((chunk) => onText(chunk));
      return { status, text: chunks.join('') };
    },
    validate: async (schema, value) => validate(schema, value),
    runHandler: async (call) => session.call(call),
  };
  const steps = [];
  for (;;) {
    const record = records[steps.length];
    const step = await advance(loop, steps, ports, typeof record === 'function' ? record(steps) : record);
    if (!step) return { steps, last: steps.at(-1), of: (kind) => steps.filter((each) => each.kind === kind) };
    steps.push(step);
  }
}
