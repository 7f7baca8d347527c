import { describe, expect, it } from 'vitest';
import { markdownReport } from '../../src/views/markdown-report';
import { ORDER_STATUS } from '../../src/workspace/examples';
import { withoutCertainSecrets } from '../../src/workspace/mask';
import { listSecrets } from '../../src/workspace/places';
import { prepareToShare, toFragment } from '../../src/workspace/share';
import { PARTS, partsWith, withOnly } from '../../src/workspace/shared-parts';
import { createWorkspace, openSaved } from '../../src/workspace/workspace';
import { cut, KEY, sse, STREAMS } from '../support/secrets';

describe('a link', () => {
  const whole = { setup: ORDER_STATUS, run: { step: 2 }, decode: { paste: 'pasted' } };
  function held(view, chosen = []) {
    const workspace = createWorkspace({ ...whole, view });
    const { setup, run, decode } = withOnly(workspace, partsWith(workspace, chosen));
    const values = { tools: setup.tools, handlers: setup.handlers, run: run.step, paste: decode.paste };
    return Object.keys(values).filter((name) => values[name]);
  }

  it('holds what its view needs', () => {
    expect(held('define')).toEqual(['tools']);
    expect(held('run')).toEqual(['tools', 'handlers', 'run']);
    expect(held('decode')).toEqual(['paste']);
  });

  it('holds everything once the user has added every part', () => {
    const workspace = createWorkspace({ ...whole, view: 'decode' });
    expect(withOnly(workspace, PARTS)).toEqual(workspace);
  });

  it('is not made if its reader would refuse it', async () =>
    expect(await toFragment(createWorkspace({ decode: { paste: '"'.repeat(17 * 1024 * 1024) } }))).toBeUndefined());
});

it('a live key that a live stream split is in neither a draft nor a link', async () => {
  const key = 'my own key 42';
  const stream = (fragments) => sse(STREAMS.anthropic(['{"q":"', ...fragments, '"}']));
  const workspace = createWorkspace({
    setup: { message: `Is ${key} valid?` },
    run: { tape: { anthropic: [null, { live: true, text: stream(cut(key, 5)) }] } },
  });
  const { state, secrets } = await withoutCertainSecrets(workspace, [key]);
  expect(state.run.tape.anthropic[1].text).toBe(stream(['REDACTED', '', '']));
  expect(listSecrets(secrets)).toBe('the live key in the message and the live key in step 2 of the run');
  expect((await prepareToShare(workspace, [key])).workspace).toEqual({ ...state, masked: true });
});

it('an export loses a key, and no name that only starts like one', async () => {
  const tools = (key) => `[{ name: "fw_addFirewallRule" }, { name: "hf_searchModelsByTag", description: "${key}" }]`;
  expect((await withoutCertainSecrets({ tools: tools(KEY) }, [])).state).toEqual({ tools: tools('REDACTED') });
});

describe('a state of version 1', () => {
  it('keeps Strict as it was, in its run too', () => {
    const { setup, run } = openSaved(1, { setup: { switches: { strict: false } }, run: { setup: {} } }, 'link');
    expect([setup, run.setup].map(({ switches }) => switches.strict)).toEqual([false, true]);
    expect(openSaved(1, {}, 'link').setup.switches.strict).toBe(true);
  });

  it.each([[[]], [null], [{ setup: 3 }], [{ run: { setup: { switches: 'on' } } }]])('is refused if it is %j', (state) =>
    expect(() => openSaved(1, state, 'link')).toThrow('damaged'),
  );
});

it('a Markdown report has the cause, the lines, the fix and the link, and pasted text stays text', () => {
  const report = { cause: 'The call `a_b` says\n# <img> ![x](y)', lines: { text: '```\nx', first: 7 }, fix: 'Add it' };
  expect(markdownReport(report, '*now*', 'https://x.test/#v2.a').split('\n\n')).toEqual([
    '**Cause:** The call `a_b` says \\# \\<img\\> !\\[x\\](y)',
    'From line 7:',
    '````\n```\nx\n````',
    '**Fix:** Add it',
    '**Note:** \\*now\\*',
    '[Open it in Toolwire](<https://x.test/#v2.a>)',
  ]);
});
