import type { Path } from '../../core/json/path';
import type { Part } from '../../core/model/conversation';
import type { Verdict } from './heading';

/** One line of a conversation: a message, a call, a result, or what there is to say after them. */
export interface Row {
  label: string;
  type?: Part['type'];
  /** The tool that it declares, calls or answers. */
  tool?: string;
  id?: string;
  /** In the worker it is whole. The page gets its start, and asks for the rest. */
  text: string;
  /** `advice` has backticks around code. */
  style: 'text' | 'code' | 'advice' | 'aside';
  badges: Verdict[];
  turn?: number;
  /** An estimate. */
  tokens?: number;
  /** Where it was read from. */
  item: number;
  at: Path;
  /** It is part of a call and result that are the same as the two rows before them. */
  isRepeat?: boolean;
}

export const toneOf = ({ badges }: Row): 'error' | 'warning' | undefined =>
  (['error', 'warning'] as const).find((tone) => badges.some((badge) => badge.tone === tone));
