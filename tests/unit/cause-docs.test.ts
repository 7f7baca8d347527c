import { expect, it } from 'vitest';
import { CALL_SYNTAXES } from '../../src/core/check/call-syntaxes';
import { CAUSES } from '../../src/core/check/causes/table';
import { notesOnServer } from '../../src/core/check/servers/rules';
import { SERVERS } from '../../src/core/check/servers/table';

const table = (head, rows) =>
  [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
const parser = (name) => (name ? `\`${name}\`` : 'None');

it('keeps docs/causes.md in step with the code', async () => {
  const syntaxes = new Map(CALL_SYNTAXES.map(({ name, parsers }) => [name, parsers]));
  const page = [
    '# Causes, servers and call syntaxes',
    'Generated from the code by `npm run docs`. [Errors](errors.md) explains how these tables are used.',
    '## Causes',
    table(
      ['Cause', 'What went wrong', 'At fault', 'A retry may help'],
      Object.entries(CAUSES).map(([id, { what, blame, retry }]) => [`\`${id}\``, what, blame, retry ? 'Yes' : 'No']),
    ),
    '## Servers',
    'As of 2027-01.',
    table(
      ['Server', 'What is known'],
      SERVERS.map(({ id, name }) => [name, notesOnServer(id).join(' ') || "It has its model vendor's rules."]),
    ),
    '## Syntaxes of leaked calls',
    'The values of `--tool-call-parser`, as of 2027-01. They change between releases. No example was run through a parser.',
    table(
      ['Syntax', 'vLLM', 'SGLang'],
      [...syntaxes].map(([name, parsers]) => [name, parser(parsers?.vLLM), parser(parsers?.SGLang)]),
    ),
  ];
  await expect(`${page.join('\n\n')}\n`).toMatchFileSnapshot('../../docs/causes.md');
});
