import { createValidator } from '../../src/core/schema/validate';
import { define } from '../../src/views/define/define';
import { ORDER_STATUS } from '../../src/workspace/examples';
import { createWorkspace } from '../../src/workspace/workspace';
import { openRun } from './run';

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

export const loopFor = async (id, setup = {}) => (await openRun({ setup, lanes: [id] })).lane(id).loop;

/** Runs one lane to its end. `changes` gives, by step, the text of an edit or a follow-up. */
export async function runLane(id, setup = {}, changes = {}) {
  const { run, lane } = await openRun({ setup, lanes: [id] });
  await run.toEnd();
  for (const [index, change] of Object.entries(changes)) {
    const { text, followUp } = typeof change === 'function' ? change(lane(id).steps) : change;
    await (followUp ? run.followUp(followUp) : run.edit(id, Number(index), text));
    await run.toEnd();
  }
  return lane(id);
}
