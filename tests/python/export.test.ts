import { expect, it } from 'vitest';
import { FORMATS } from '../../src/core';
import { exported, runExported } from '../support/exported';

/** A Python with `openai` and `anthropic` installed. */
const PYTHON = process.env.TOOLWIRE_PYTHON ?? 'python3';

it.each(FORMATS)(
  'code exported for $name runs as Python, with awkward text intact',
  { timeout: 120_000 },
  async ({ id }) => {
    const { code, request } = await exported(id, 'python', { choice: 'required' });
    const run = (scenario) => runExported([PYTHON, '-X', 'utf8', '-c', code], request, scenario);
    expect(await run('parallel')).toMatchObject({
      sent: 2,
      stdout: expect.stringMatching(/echo-it says[^]*echo-it says/),
    });
    expect(await run('unknown-tool')).toMatchObject({ sent: 3, stdout: expect.stringContaining('no tool named') });
    expect(await run('cut-off')).toMatchObject({ sent: 1, stderr: expect.stringContaining('Stopped early') });
    expect(await run('endless')).toMatchObject({
      sent: 5,
      stderr: expect.stringContaining('No answer after 5 rounds'),
    });
  },
);
