import { expect, test } from 'vitest';
import { findValues } from '../../src/core/text/find-values';
import { soleValue } from '../../src/core/text/sole-value';
import { EXAMPLES } from '../../src/workspace/examples';
import { withExample } from '../../src/workspace/first-visit';
import { createWorkspace } from '../../src/workspace/workspace';

test.each(EXAMPLES)('a new workspace has the defaults of saved state: $label', (example) => {
  expect(withExample(example)).toEqual(createWorkspace({ setup: example }));
});

test.each([...EXAMPLES.map(({ tools }) => tools), '\r\n [{"name": "a", "n": 12345678901234567890}]', "{'a': True}"])(
  'a text that is one value reads as the search would read it: %#',
  async (text) => {
    const found = [];
    await findValues(text, { value: (document) => found.push(document.reread()) });
    const facts = ({ value, start, end, dialect, outline }) => ({ value, start, end, dialect, outline });
    expect([facts(soleValue(text))]).toEqual(found.map(facts));
  },
);

test.each(['{a: 1}\n{b: 2}', '{a: 1 b: 2}', '[{a: 1}', 'const a = {b: 1}', '[INFO] {"a": 1}', '{a: 1}}', ''])(
  'any other text is left to the search: %j',
  (text) => expect(soleValue(text)).toBeUndefined(),
);
