import { compactJson } from '../../json/print';
import { asText, type JsonObject } from '../../json/value';

/** About as much as a model sends in one event. Whole characters, so that no emoji is split. */
export const fragmentsOf = (text: string): string[] => text.match(/[^]{1,9}/gu) ?? [];

export const dataFrame = (event: JsonObject): string => `data: ${compactJson(event)}\n\n`;

export const namedFrame = (event: JsonObject): string => `event: ${asText(event.type)}\n${dataFrame(event)}`;
