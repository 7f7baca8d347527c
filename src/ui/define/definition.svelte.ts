import type { DefineInput, Definition, Problem } from '../../core';
import { defineSoon } from '../../sandbox/background';
import { latestOnly } from '../parts/latest';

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
