export const MODEL_TABLE_DATE = '2027-01-02';

export interface ModelFacts {
  /** Function tools on Chat Completions: with `reasoning_effort: "none"` only, unless effort is set, or never. */
  chatTools?: 'effort-none' | 'no-effort' | 'never' | 'doubtful';
  responsesOnly?: boolean;
  reasons?: boolean;
  forcedChoice?: 'refused' | 'doubtful';
  refusedThinking?: readonly string[];
  refusesPrefill?: boolean;
  refusesSampling?: boolean;
  /** The one value of `top_p` that it takes, where that is known. */
  onlyTopP?: number;
  refusesStop?: boolean;
  /** Its reasoning can be turned off, and it then takes `temperature`. */
  takesNoEffort?: boolean;
  /** Enforces strict schemas in a new way, to which the older limits may not apply. */
  newEnforcement?: boolean;
  shutdown?: string;
  fineTuned?: boolean;
}

/** Everything that depends on one vendor's models. An id that ends in `*` stands for all that begin so. */
export type ModelTable = readonly (readonly [ids: string, facts: ModelFacts])[];

const SNAPSHOT_DATE = /-\d{4}-?\d\d-?\d\d$/;

/** A model that no row matches has no facts, and so gets no model rule. */
export function modelFacts(table: ModelTable, model = ''): ModelFacts {
  const id = model.replace(SNAPSHOT_DATE, '');
  const matches = (listed: string): boolean =>
    listed.endsWith('*') ? id.startsWith(listed.slice(0, -1)) : listed === id;
  return table.find(([ids]) => ids.split(' ').some(matches))?.[1] ?? {};
}

export const modelsWhere = (table: ModelTable, test: (facts: ModelFacts) => boolean): string[] =>
  table.flatMap(([ids, facts]) => (test(facts) ? ids.split(' ').filter((id) => !id.endsWith('*')) : []));

/** The models to offer in a picker. */
export const currentModels = (table: ModelTable): string[] => modelsWhere(table, ({ shutdown }) => !shutdown);
