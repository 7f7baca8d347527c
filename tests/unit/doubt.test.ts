import { describe, expect, it } from 'vitest';
import { decode } from '../../src/core';
import { provenBy } from '../../src/core/check/causes/proof';
import { addedProblems } from '../../src/core/check/harm';

const json = JSON.stringify;
const warning = (id, index) => ({ id, cause: 'role-order', severity: 'warning', path: ['messages', index] });

describe('an error that names no place', () => {
  const body = { messages: ['assistant', 'user', 'system', 'assistant'].map((role) => ({ role })) };
  const [opens, late, ends] = [warning('opens', 0), warning('late', 2), warning('ends', 3)];
  const proven = (message, problems) => provenBy({ cause: 'role-order', message }, problems, body);

  it('proves the one rule that fits', () => {
    expect(proven('The system message must come first.', [opens, late, ends])).toEqual([late]);
    expect(proven('The last role must be user.', [late, ends])).toEqual([ends]);
  });

  it('proves nothing if several rules fit, or an error accounts for it', () => {
    expect(proven('Roles must alternate.', [opens, ends])).toEqual([]);
    expect(proven('Roles must alternate.', [{ ...opens, severity: 'error' }, ends])).toEqual([]);
  });
});

describe('a fix', () => {
  const [a, b, c] = ['a', 'b', 'c'].map((content) => ({ content }));
  const fix = { edits: [{ op: 'remove', path: ['messages', 0] }] };
  const after = { body: { messages: [b, c] }, remaining: [warning('rule', 1)] };
  const added = (...remaining) => addedProblems({ body: { messages: [a, b, c] }, remaining }, after, [fix]);

  it('adds nothing by moving a problem', () => expect(added(warning('rule', 2))).toEqual([]));

  it('may not swap a problem for another of its rule', () => {
    expect(added({ ...warning('rule', 0), fix })).toEqual(after.remaining);
    expect(added(warning('rule', 1))).toEqual(after.remaining);
  });
});

describe('beside a stream', () => {
  const event = (content) =>
    `data: ${json({ id: 'c1', object: 'chat.completion.chunk', choices: [{ index: 0, delta: { content } }] })}\n\n`;
  const kinds = async (text) => (await decode(text)).items.map(({ kind, causeId }) => causeId ?? kind);
  const said = 'Error: tool search not found';

  it('a plain error is found', async () => {
    expect(await kinds(`${event('Hi')}${said}`)).toEqual(['reply', 'model-unknown-tool']);
    expect(await kinds(`${said}\n${event('Hi')}`)).toEqual(['model-unknown-tool', 'reply']);
  });

  it("the model's own words are no error, even in a cut event", async () => {
    expect(await kinds(event('Hi') + event(said))).toEqual(['reply']);
    expect(await kinds(event('Hi') + event(said).slice(0, -8))).toEqual(['reply']);
  });
});

it("only warns of a missing result in a print of each step's last message", async () => {
  const banner = (title) => `${'='.repeat(30)} ${title} Message ${'='.repeat(30)}\n`;
  const call = (id) => `  look (${id})\n Call ID: ${id}\n  Args:\n    at: ${id}\n`;
  const { problems } = await decode(
    `${banner('Human')}\nHi\n${banner('Ai')}Tool Calls:\n${call('a')}${call('b')}${banner('Tool')}Name: look\n\nok\n${banner('Ai')}\nDone`,
  );
  expect(problems).toMatchObject([{ severity: 'warning', message: expect.stringContaining('may be fine') }]);
});
