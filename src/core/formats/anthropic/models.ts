import type { ModelFacts, ModelTable } from '../models';

const CLAUDE_4_7_ON: ModelFacts = { refusesPrefill: true, refusesSampling: true, refusedThinking: ['enabled'] };
const ALWAYS_THINKS: ModelFacts = { ...CLAUDE_4_7_ON, refusedThinking: ['enabled', 'disabled'] };

export const MODELS: ModelTable = [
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
  ['claude-haiku-5-5', { ...CLAUDE_4_7_ON, onlyTopP: 0.99 }],
  ['claude-opus-5 claude-sonnet-5 claude-mythos-5 claude-opus-4-8 claude-opus-4-7', CLAUDE_4_7_ON],
  ['claude-opus-4-6 claude-sonnet-4-6', { refusesPrefill: true }],
  ['claude-haiku-4-5 claude-sonnet-4-5', { refusedThinking: ['adaptive'] }],
  ['claude-opus-4-5', { refusedThinking: ['adaptive'], shutdown: '2027-01-22' }],
];
