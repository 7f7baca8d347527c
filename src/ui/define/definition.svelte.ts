import { define, type Broken, type DefineInput, type Definition, type Problem } from '../../core';
import { latestOnly } from '../parts/latest';

const SMALL_TOOLS = 4000;

/** A small text is read in the page, which saves a frame. A large one, or one that references can expand, must not block typing. */
async function defineSoon(input: DefineInput): Promise<Definition | Broken> {
  if (input.tools.length < SMALL_TOOLS && !input.tools.includes('$ref')) return define(input);
  return (await import('../../sandbox/background')).defineInWorker(input);
}

/** The last text that could be read, and what is wrong with the present one if it cannot. */
class DefinitionState {
  good = $state.raw<Definition>();
  fault = $state.raw<Problem>();
  #generation = 0;

  readonly update = latestOnly(async ({ generation, ...input }: DefineInput & { generation: number }) => {
    const result = await defineSoon(input);
    this.fault = 'broken' in result ? result.broken : undefined;
    // Another workspace's lanes are not this one's last good result.
    if (!('broken' in result) || generation !== this.#generation) this.good = 'broken' in result ? undefined : result;
    this.#generation = generation;
  });
}

export const definition = new DefinitionState();
