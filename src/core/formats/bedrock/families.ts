/** How the families of models behind Converse differ, as reported in public up to 2027-01. */
export interface Family {
  isClaude?: boolean;
  refusesStrict?: boolean;
  refusesSampling?: boolean;
  /** It takes only `thinking` with a budget. */
  needsBudget?: boolean;
  /** Results must be alone in their message. */
  wantsResultsAlone?: boolean;
  refusesStatus?: boolean;
  refusesStreamedTools?: boolean;
  /** It takes a conversation that begins with its own message. */
  mayStart?: boolean;
}

const FAMILIES: [models: RegExp, facts: Family][] = [
  [/claude/, { isClaude: true, mayStart: true }],
  [/claude-(?:3|sonnet-4-\d{8}|opus-4-[178]|fable)/, { refusesStrict: true }],
  [/claude-(?:opus-4-[78]|\w+-5)/, { refusesSampling: true }],
  [/claude-(?:3|\w+-4-(?:[15]|\d{8}))/, { needsBudget: true }],
  [/llama|mistral|writer/, { wantsResultsAlone: true, refusesStrict: true }],
  [/llama4/, { refusesStreamedTools: true }],
  [/writer/, { refusesStatus: true }],
  [/qwen/, { mayStart: true }],
];

export const familyOf = (model = ''): Family =>
  FAMILIES.reduce<Family>((all, [models, facts]) => (models.test(model) ? { ...all, ...facts } : all), {});
