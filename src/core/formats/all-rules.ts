import { rules as anthropic } from './anthropic/rules';
import { rules as chat } from './chat/rules';
import { rules as responses } from './responses/rules';
import type { Rule } from './rules/rule';

export const rulesById: Readonly<Record<string, readonly Rule[]>> = { chat, responses, anthropic };

/** Each rule once, though formats share some. */
export const RULES: readonly Rule[] = [...new Set(Object.values(rulesById).flat())];
