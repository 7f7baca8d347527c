import { FIRST_FORMATS } from '../core/formats/list';
import { ORDER_STATUS, type Example } from './examples';
import type { Workspace } from './workspace';

export const VIEWS = ['define', 'run', 'decode'] as const;

/** A new workspace. It is written out, so that a first visit need not load the schemas that check saved state. */
export const withExample = ({ tools, message, handlers }: Example = ORDER_STATUS): Workspace => ({
  view: 'define',
  lanes: FIRST_FORMATS.map(({ id }) => id),
  setup: {
    tools,
    message,
    handlers,
    switches: {
      purpose: 'tool',
      strict: 'auto',
      choice: 'auto',
      chosen: '',
      parallel: true,
      models: {},
      olderDialects: [],
    },
    scenario: 'auto',
    stream: false,
    maxRounds: 5,
  },
  wholeRequest: false,
  run: { step: 0, tape: {}, events: {} },
  decode: { paste: '', mode: 'act', accepted: [], results: {} },
  note: '',
  masked: false,
});
