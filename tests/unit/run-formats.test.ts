import { describe, expect, it } from 'vitest';
import { FORMAT_IDS } from '../../src/core/formats';
import { CANCEL_ORDERS } from '../../src/workspace/examples';
import { openRun } from '../support/run';

const resultsIn = (lane) =>
  lane.of('run').map(({ outcomes }) => outcomes.map(({ result }) => result.orderId ?? result.length));

describe.each(FORMAT_IDS)('a streamed run in %s', (id) => {
  const state = { setup: { ...CANCEL_ORDERS, stream: true }, lanes: [id] };

  it('takes chosen calls, and opens again with the same results', async () => {
    const first = await openRun(state);
    await first.run.toEnd();
    expect(resultsIn(first.lane(id))).toEqual([[3], ['B-02', 'C-31']]);
    const calls = ['D-08', 'B-02'].map((orderId) => ({ name: 'cancel_order', argsText: JSON.stringify({ orderId }) }));
    await first.run.choose(7, calls);
    await first.run.toEnd();
    const lane = (await first.reload()).lane(id);
    expect([resultsIn(lane), lane.last.ending]).toEqual([[[3], ['D-08', 'B-02']], 'answered']);
  });

  it('remembers the model of a live lane, and goes on with it after a reload', async () => {
    const live = { endpoints: { [id]: { baseUrl: 'http://localhost:1', model: 'their-model', key: 'k' } } };
    const first = await openRun(state, live);
    await first.run.next();
    const { run, lane, host } = await first.reload(live);
    expect([lane(id).model, run.snapshot.isStale]).toEqual(['their-model', false]);
    await run.toEnd();
    expect([lane(id).last.ending, host.sentLive.length, host.sentToMock]).toEqual(['answered', 2, []]);
  });
});
