import { strictFit, type Obstacle, type StrictFit } from '../check/strict-fit';
import type { Budget } from '../formats/rules/rule';
import type { WireFormat } from '../formats/wire-format';
import { isFunctionTool, type FunctionTool, type Tool } from '../model/tool';
import { chosenTool, modelFor, type Switches } from './opening';

export interface StrictChoice {
  /** The tools, with `strict: false` on those that cannot be strict. */
  tools: readonly Tool[];
  /** Why, for each of those. The keys are the tools as they were given. */
  obstacles: Map<Tool, Obstacle>;
}

/** What the strict tools of one request have used of the provider's limits. */
class Spending {
  readonly #spent = new Map<Budget, number>();

  #totalWith({ budget, amount }: StrictFit['costs'][number]): number {
    return (this.#spent.get(budget) ?? 0) + amount;
  }

  obstacleTo({ costs }: StrictFit): Obstacle | undefined {
    const over = costs.find((cost) => cost.amount > 0 && this.#totalWith(cost) > cost.budget.limit);
    return over && { says: over.says, within: [] };
  }

  add({ costs }: StrictFit): void {
    for (const cost of costs) this.#spent.set(cost.budget, this.#totalWith(cost));
  }
}

/** Settles "where it can be" for one format. Any other setting leaves the tools as they are. */
export async function chooseStrict(
  format: WireFormat,
  tools: readonly Tool[],
  switches: Switches,
  pause?: () => Promise<void>,
): Promise<StrictChoice> {
  const obstacles = new Map<Tool, Obstacle>();
  if (switches.strict !== 'auto') return { tools, obstacles };

  const isOneWanted = switches.purpose !== 'tool' || switches.choice === 'tool';
  const wanted = isOneWanted ? chosenTool(tools, switches) : undefined;
  const candidates = tools.filter(isFunctionTool).filter(({ strict }) => strict !== false);
  // The limits go first to tools that are strict by their own word, then to the one that must be used.
  const inTurn = new Set<FunctionTool>([
    ...candidates.filter(({ strict }) => strict),
    ...candidates.filter((tool) => tool === wanted),
    ...candidates,
  ]);
  const spending = new Spending();
  for (const tool of inTurn) {
    if (pause) await pause();
    const role = tool === wanted && switches.purpose === 'structured' ? 'output' : 'tool';
    const fit = await strictFit(format, tool, role, modelFor(format, switches));
    const isFixed = tool.strict === true || (role === 'output' && format.vendor.isOutputAlwaysStrict === true);
    const obstacle = isFixed ? undefined : (fit.obstacle ?? spending.obstacleTo(fit));
    if (obstacle) obstacles.set(tool, obstacle);
    else spending.add(fit);
  }
  return { tools: tools.map((tool) => (obstacles.has(tool) ? { ...tool, strict: false } : tool)), obstacles };
}
