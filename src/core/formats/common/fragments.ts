/** About as much as a model sends in one event. Whole characters, so that no emoji is split. */
export const fragmentsOf = (text: string): string[] => text.match(/[^]{1,9}/gu) ?? [];
