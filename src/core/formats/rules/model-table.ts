/** Everything that depends on the model. An id that no row matches gets no model rule. */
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
  /** Enforces strict schemas in a new way, to which the older limits may not apply. */
  newEnforcement?: boolean;
  shutdown?: string;
  fineTuned?: boolean;
}

const CLAUDE_4_7_ON: ModelFacts = { refusesPrefill: true, refusesSampling: true, refusedThinking: ['enabled'] };
const ALWAYS_THINKS: ModelFacts = { ...CLAUDE_4_7_ON, refusedThinking: ['enabled', 'disabled'] };

export const MODEL_TABLE: readonly (readonly [ids: string, facts: ModelFacts])[] = [
  ['gpt-6-luna gpt-6-sol gpt-6.1-terra', { chatTools: 'effort-none', reasons: true }],
  ['gpt-5.6-sol gpt-5.6-terra gpt-5.6-luna', { chatTools: 'effort-none', reasons: true }],
  ['gpt-6-astra gpt-6.1-sol gpt-6.2-sol', { chatTools: 'never', reasons: true }],
  ['gpt-6.2-astra gpt-6.3-astra', { chatTools: 'doubtful', reasons: true }],
  ['gpt-5.4 gpt-5.4-mini gpt-5.5', { chatTools: 'no-effort', reasons: true }],
  ['gpt-5.5-pro', { responsesOnly: true, reasons: true }],
  ['gpt-5.2', { reasons: true }],
  ['ft:*', { fineTuned: true }],
  ['gpt-5.1 gpt-5.4-nano', { reasons: true, shutdown: '2027-04-01' }],
  ['gpt-4o gpt-4o-mini gpt-4.1 gpt-4.1-mini', { shutdown: '2027-01-14' }],
  ['gpt-5 gpt-5-mini gpt-5-nano o3', { reasons: true, shutdown: '2026-12-11' }],
  ['o1 o3-mini o4-mini', { reasons: true, shutdown: '2026-10-23' }],
  ['gpt-4.1-nano gpt-4 gpt-4-turbo gpt-3.5-turbo', { shutdown: '2026-10-23' }],
  [
    'claude-opus-5-6 claude-sonnet-5-6',
    {
      ...CLAUDE_4_7_ON,
      forcedChoice: 'doubtful',
      newEnforcement: true,
      refusedThinking: ['enabled', 'disabled', 'between_tools'],
    },
  ],
  ['claude-opus-5-5 claude-sonnet-5-5 claude-fable-5-1', { ...ALWAYS_THINKS, forcedChoice: 'refused' }],
  ['claude-fable-5-2 claude-mythos-5-1 claude-mythos-5-2', { ...CLAUDE_4_7_ON, forcedChoice: 'refused' }],
  ['claude-fable-5', ALWAYS_THINKS],
  ['claude-haiku-5-5 claude-opus-5 claude-sonnet-5 claude-mythos-5 claude-opus-4-8 claude-opus-4-7', CLAUDE_4_7_ON],
  ['claude-opus-4-6 claude-sonnet-4-6', { refusesPrefill: true }],
  ['claude-haiku-4-5 claude-sonnet-4-5', { refusedThinking: ['adaptive'] }],
  ['claude-opus-4-5', { refusedThinking: ['adaptive'], shutdown: '2027-01-22' }],
];

const SNAPSHOT_DATE = /-\d{4}-?\d\d-?\d\d$/;

export function modelFacts(model = ''): ModelFacts {
  const id = model.startsWith('ft:') ? 'ft:*' : model.replace(SNAPSHOT_DATE, '');
  return MODEL_TABLE.find(([ids]) => ids.split(' ').includes(id))?.[1] ?? {};
}

export const modelsWhere = (test: (facts: ModelFacts) => boolean): string[] =>
  MODEL_TABLE.flatMap(([ids, facts]) => (test(facts) ? ids.split(' ') : []));
