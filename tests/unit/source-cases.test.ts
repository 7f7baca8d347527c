import { readdirSync, readFileSync } from 'node:fs';
import addFormats from 'ajv-formats';
import Ajv from 'ajv/dist/2020';
import { describe, expect, it } from 'vitest';
import { readTools } from '../../src/core/readers/tools/read-tools';

const FOLDER = new URL('../fixtures/sources/', import.meta.url);
const read = (file) => readFileSync(new URL(file, FOLDER), 'utf8');
const names = readdirSync(FOLDER).flatMap((file) => /(.*)\.txt$/.exec(file)?.[1] ?? []);

const PASTED = {
  'CRLF and a byte order mark': (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
  'a fence in prose': (text) => `It's this file:\n\n\`\`\`text\n${text}\n\`\`\`\n\nWhy (or why not)?`,
};

describe.each(names)('%s', (name) => {
  const text = read(`${name}.txt`);

  it('takes and refuses what the real library does', async () => {
    const wanted = JSON.parse(read(`${name}.expect.json`)).tools;
    const { tools, problems } = await readTools(text);
    expect(problems.filter(({ unread }) => unread)).toEqual([]);
    expect(tools).toHaveLength(wanted.length);
    for (const [index, want] of wanted.entries()) {
      const { name: found, parameters } = tools[index];
      const accepts = addFormats(new Ajv({ strict: false, logger: false })).compile(parameters);
      expect(found).toBe(want.name ?? found);
      expect(Object.keys(parameters.properties).sort()).toEqual(want.properties.toSorted());
      expect(want.valid.filter((args) => !accepts(args))).toEqual([]);
      expect(want.invalid.filter((args) => accepts(args))).toEqual([]);
    }
  });

  it.each(Object.keys(PASTED))('is the same with %s', async (form) =>
    expect((await readTools(PASTED[form](text))).tools).toEqual((await readTools(text)).tools),
  );
});
