import type { CheckedRequest } from '../../core/check/tools';
import { writeRequest } from '../../core/formats/common/write-request';
import type { BasicFormat } from '../../core/formats/wire-format';
import { chosenTool, openingConversation, type Switches } from '../../core/loop/opening';
import type { Tool } from '../../core/model/tool';
import { groupBy } from '../problem-groups';

export interface WrittenLane extends Omit<CheckedRequest, 'format'> {
  format: BasicFormat;
  /** Each tool as the request declares it, with its place there. Absent for one that the format leaves out. */
  sent: (Tool | undefined)[];
}

/** The opening request in one format, not yet checked. */
export function writeLane(
  format: BasicFormat,
  tools: readonly Tool[],
  { switches, message }: { switches: Switches; message: string },
): WrittenLane {
  const written = writeRequest(format, openingConversation(format, tools, switches, message));
  const declared = format.request.readDeclared(written.body);
  const shape = switches.purpose === 'structured' ? chosenTool(tools, switches) : undefined;
  // Names can repeat, so tools of one name are paired in order.
  const keyOf = ({ kind, name }: Tool): string => `${kind} ${name}`;
  const byName = new Map(groupBy(declared.tools, keyOf).map((group) => [keyOf(group[0]), group]));
  const sent = tools.map((tool) => (tool === shape ? declared.output : byName.get(keyOf(tool))?.shift()));
  return { ...written, format, problems: [], sent };
}
