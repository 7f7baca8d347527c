import { compare } from '../compare/compare';
import type { Comparison } from '../compare/comparison';
import type { HistoryItem, RequestItem } from './items';

/** Compares two requests or histories of a paste. The paths in a difference lead into the two items. */
export const compareItems = (before: RequestItem | HistoryItem, after: RequestItem | HistoryItem): Comparison =>
  compare(before, after);
