import { it } from 'vitest';
import { expectForcedAnswer, expectWholeLoop, exported } from '../support/exported';
import { FORMATS } from '../support/formats';

/** A Python with `openai` and `anthropic` installed. */
const PYTHON = process.env.TOOLWIRE_PYTHON ?? 'python3';

it.each(FORMATS)(
  'code exported for $name runs as Python, with awkward text intact',
  { timeout: 120_000 },
  async ({ id }) => {
    const { code, request } = await exported(id, 'python', { choice: 'required' });
    await expectWholeLoop([PYTHON, '-X', 'utf8', '-c', code], request);
    const forced = await exported(id, 'python', { purpose: 'forced' });
    await expectForcedAnswer([PYTHON, '-X', 'utf8', '-c', forced.code], forced.request);
  },
);
