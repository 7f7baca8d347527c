import type { Problem } from '../../core/model/problem';
import type { Broken } from '../../core/readers/tools/read-source';
import { describeTools, type DefineInput, type Definition } from '../../views/define/describe';
import { latestOnly } from '../parts/latest';

type Define = (input: DefineInput) => Promise<Definition | Broken>;

/** The last text that could be read, and what is wrong with the present one if it cannot. */
class DefinitionState {
  good = $state.raw<Definition>();
  fault = $state.raw<Problem>();
  #generation = 0;
  #define: Define = describeTools;
  #last?: DefineInput & { generation: number };

  /** The first lanes are drawn without the rules, and again with them once they have loaded. */
  useRules(define: Define): void {
    this.#define = define;
    if (this.#last) this.update(this.#last);
  }

  update(input: DefineInput & { generation: number }): void {
    this.#read((this.#last = input));
  }

  readonly #read = latestOnly(async ({ generation, ...input }: DefineInput & { generation: number }) => {
    const result = await this.#define(input);
    this.fault = 'broken' in result ? result.broken : undefined;
    // Another workspace's lanes are not this one's last good result.
    if (!('broken' in result) || generation !== this.#generation) this.good = 'broken' in result ? undefined : result;
    this.#generation = generation;
  });
}

export const definition = new DefinitionState();
