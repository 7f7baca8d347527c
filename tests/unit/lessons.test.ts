import { describe, expect, it } from 'vitest';
import { examine } from '../../src/core/decode/decode';
import { attemptOf } from '../../src/lessons/attempt';
import { LESSONS } from '../../src/lessons/lessons';
import { fromLessonFragment, lessonById, lessonWorkspace, toLessonFragment } from '../../src/lessons/links';
import { define } from '../../src/views/define/define';
import { presentStep } from '../../src/views/run/present';
import { formatById } from '../support/formats';
import { openRun } from '../support/run';

/** Whether a lesson's exercise is done after the learner changes its setup, acts on its run, or types an answer. */
async function isDone(id, { change = () => ({}), act, answer }) {
  const lesson = lessonById(id);
  const { setup: given, lanes, view } = lessonWorkspace(lesson, lesson.pages.length - 1);
  const setup = { ...given, ...change(given) };
  const definition = await define({ ...setup, lanes, wholeRequest: false });
  const opened = view === 'run' ? await openRun({ setup, lanes }) : undefined;
  await opened?.run.toEnd();
  await act?.(opened);
  await opened?.run.toEnd();
  const work = {
    setup,
    definition: 'broken' in definition ? undefined : definition,
    run: opened?.run.snapshot,
    answer,
  };
  return lesson.pages.at(-1).check(await attemptOf(work));
}

const set = (setup) => ({ change: () => setup });

const replace = (from, to) => ({
  change({ tools }) {
    expect(tools).toMatch(from);
    return { tools: tools.replace(from, to) };
  },
});

const edit = (id, index, change) => ({
  async act({ run, lane }) {
    const before = presentStep(formatById[id], lane(id).steps[index]).json;
    expect(change(before)).not.toBe(before);
    await run.edit(id, index, change(before));
  },
});

const asJson = (change) => (text) => JSON.stringify(change(JSON.parse(text)));
const addParam = (text) => replace('params: {', `params: { ${text},`);
const handler = (body) => set({ handlers: `function get_order_status() { ${body} }` });

const ANSWERS = {
  loop: {
    right: [set({ message: 'What about b-02?' })],
    wrong: [
      set({ message: 'Where is order B-021?' }),
      handler('return "B-02"'),
      set({ message: 'Where is B-02?', scenario: 'no-call' }),
      set({ message: 'Where is B-02?', scenario: 'throws' }),
    ],
  },
  shapes: {
    right: [replace('get_order_status', 'track_order')],
    wrong: [
      replace('Look up where one order is.', 'track_order'),
      replace('order_id: {', 'track_order: {'),
      replace('get_order_status', 'track_orders'),
    ],
  },
  structured: {
    right: [addParam('carrier: { type: "string" }')],
    wrong: [
      addParam('carrier: "string"'),
      addParam('carrier: { type: "integer" }'),
      replace('order_answer', 'carrier'),
      replace(/status/g, 'carrier'),
    ],
  },
  strict: {
    right: [replace('["order_id"]', '["include_items", "order_id"]')],
    wrong: [
      replace('["order_id"]', '["include_items"]'),
      replace(/include_items: [^]*\]/, '}, required: ["order_id", "include_items"]'),
      set({ switches: { ...lessonWorkspace(LESSONS[0], 0).setup.switches, strict: false } }),
    ],
  },
  subset: {
    right: [
      replace(/labels: [^]*\]/, '}, required: ["guests", "agenda"]'),
      replace('additionalProperties: { type: "string" }', 'properties: { team: { type: "string" } }'),
      replace('params:', 'strict: false, params:'),
      { change: ({ switches }) => ({ switches: { ...switches, strict: 'auto' } }) },
    ],
    wrong: [
      set({ tools: '' }),
      set({ tools: '{ name: "book_room", params: {} }' }),
      replace('additionalProperties: { type: "string" },', ''),
    ],
  },
  arguments: {
    right: [edit('chat', 1, (text) => text.replace('null}"', 'null"'))],
    wrong: [edit('chat', 1, (text) => text.replace('order_id', 'other')), handler('throw "The arguments are wrong"')],
  },
  parallel: {
    right: [
      edit(
        'chat',
        11,
        asJson((entries) => entries.slice(0, -1)),
      ),
    ],
    wrong: [
      edit(
        'chat',
        11,
        asJson((entries) => entries.slice(1)),
      ),
      edit('chat', 11, (text) => text.replace('cancelled', 'kept')),
    ],
  },
  errors: {
    right: [handler('throw new Error("no such order")')],
    wrong: [
      handler('return { error: "Error: no such order" }'),
      set({ handlers: 'throw new Error("no such order")' }),
      set({ scenario: 'throws' }),
    ],
  },
  streaming: {
    right: [{ act: ({ run }) => run.retry('chat') }],
    wrong: [set({ scenario: 'auto' })],
  },
  reasoning: {
    right: [edit('anthropic', 6, (text) => text.replace('I need', 'I want'))],
    wrong: [
      edit('anthropic', 6, (text) => text.replace('"tool_use_id": "', '"tool_use_id": "x')),
      edit('anthropic', 6, (text) => text.replace('Where is', 'Find')),
    ],
  },
  'bad-turn': {
    right: [{ answer: '20' }, { answer: ' turn 20' }],
    wrong: [{ answer: '19' }, { answer: '29' }, { answer: '200' }, { answer: '19 20' }],
  },
};

describe.each(LESSONS)('the exercise of "$title"', ({ id }) => {
  it('takes the right answers', async () => {
    for (const [index, answer] of ANSWERS[id].right.entries())
      expect(await isDone(id, answer), `answer ${index}`).toBe(true);
  });

  it('refuses the wrong ones', async () => {
    for (const [index, answer] of ANSWERS[id].wrong.entries())
      expect(await isDone(id, answer), `answer ${index}`).toBe(false);
  });
});

it('asks for the turn where Decode finds the result that was not serialised', async () => {
  const { problems } = await examine(lessonById('bad-turn').paste);
  const { turns } = problems.find(({ message }) => message.includes('[object Object]'));
  expect(await isDone('bad-turn', { answer: String(turns[0] + 1) })).toBe(true);
});

it('opens the links to every page that version 0.1 had, with Strict as it was then', () => {
  const pages = {
    loop: 6,
    shapes: 4,
    structured: 4,
    strict: 5,
    subset: 4,
    arguments: 4,
    parallel: 3,
    errors: 4,
    streaming: 4,
    reasoning: 3,
  };
  for (const [id, count] of Object.entries(pages)) {
    for (let page = 0; page < count; page++) {
      expect(fromLessonFragment(`#lesson.${id}.${page}.run.2`)).toMatchObject({
        lesson: { id, page },
        view: 'run',
        run: { step: 2 },
        lanes: ['chat', 'responses', 'anthropic'],
        setup: { switches: { strict: id !== 'strict' || page > 0 } },
      });
    }
  }
});

it('gives a short link only to the screen that the lesson itself shows', () => {
  const workspace = lessonWorkspace(lessonById('bad-turn'), 0);
  expect(toLessonFragment(workspace)).toBe('#lesson.bad-turn.0.decode.0');
  for (const change of [{ tab: 'wire' }, { paste: 'mine' }])
    expect(toLessonFragment({ ...workspace, decode: { ...workspace.decode, ...change } })).toBeUndefined();
});
