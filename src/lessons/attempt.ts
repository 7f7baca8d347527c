import { isError } from '../core/model/problem';
import { isFunctionTool, type FunctionTool } from '../core/model/tool';
import type { RunSnapshot } from '../run/snapshot';
import { withSource, type Definition } from '../views/define/describe';
import type { Setup } from '../workspace/workspace';
import type { Attempt } from './lesson';

interface Work {
  setup: Setup;
  /** Define's last verdict, which may be about an earlier text. */
  definition?: Definition;
  run?: RunSnapshot;
  answer?: string;
}

async function validTools({ setup, definition }: Work): Promise<FunctionTool[]> {
  const isChecked = definition?.reports !== undefined && definition.text === setup.tools;
  if (!isChecked || definition.problems.some(isError)) return [];
  const tools = await withSource(setup.tools, (source) => source.tools.filter(isFunctionTool));
  return 'broken' in tools ? [] : tools;
}

export const attemptOf = async (work: Work): Promise<Attempt> => ({
  switches: work.setup.switches,
  validTools: await validTools(work),
  runs: work.run?.lanes.map(({ loop, steps }) => ({ format: loop.format, steps })) ?? [],
  answer: work.answer ?? '',
});
