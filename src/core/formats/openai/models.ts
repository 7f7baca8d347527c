import type { ModelFacts, ModelTable } from '../models';

const EFFORT_NONE: ModelFacts = { chatTools: 'effort-none', reasons: true, takesNoEffort: true };

export const MODELS: ModelTable = [
  ['gpt-6-luna', { ...EFFORT_NONE, refusesStop: true }],
  ['gpt-6-sol gpt-6.1-terra', EFFORT_NONE],
  ['gpt-5.6-sol gpt-5.6-terra gpt-5.6-luna', EFFORT_NONE],
  ['gpt-6-astra gpt-6.1-sol gpt-6.2-sol', { chatTools: 'never', reasons: true }],
  ['gpt-6.2-astra', { chatTools: 'doubtful', reasons: true }],
  ['gpt-6.3-astra', { chatTools: 'doubtful', reasons: true, refusesStop: true }],
  ['gpt-5.4 gpt-5.4-mini gpt-5.5', { chatTools: 'no-effort', reasons: true, takesNoEffort: true }],
  ['gpt-5.5-pro', { responsesOnly: true, reasons: true }],
  ['gpt-5.2', { reasons: true, takesNoEffort: true }],
  ['ft:*', { fineTuned: true }],
  ['gpt-5.1 gpt-5.4-nano', { reasons: true, takesNoEffort: true, shutdown: '2027-04-01' }],
  ['gpt-4o gpt-4o-mini gpt-4.1 gpt-4.1-mini', { shutdown: '2027-01-14' }],
  ['gpt-5 gpt-5-mini gpt-5-nano o3', { reasons: true, shutdown: '2026-12-11' }],
  ['o1 o3-mini o4-mini', { reasons: true, shutdown: '2026-10-23' }],
  ['gpt-4.1-nano gpt-4 gpt-4-turbo gpt-3.5-turbo', { shutdown: '2026-10-23' }],
];
