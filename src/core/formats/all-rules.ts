import type { Format } from '../model/tool';
import { rules as anthropic } from './anthropic/rules';
import { rules as chat } from './chat/rules';
import { rules as responses } from './responses/rules';
import type { Rule } from './rules/rule';

/** Listed apart from the codecs, because the rules are a fifth of the first page and the lanes can show without them. */
export const rulesById: Readonly<Record<Format, readonly Rule[]>> = { chat, responses, anthropic };

/** Each rule once, though formats share some. */
export const RULES: readonly Rule[] = [...new Set(Object.values(rulesById).flat())];
