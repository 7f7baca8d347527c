import { examine } from '../../src/core/decode/decode';
import { detailOf } from '../../src/views/decode/detail';
import { overviewOf } from '../../src/views/decode/overview';
import { Paste } from '../../src/views/decode/paste';
import { rowsOf } from '../../src/views/decode/rows';
import { summarise } from '../../src/views/decode/summary';
import { FORMATS } from './formats';

/** What Decode shows when a text is pasted. */
export async function shown(text, choices = {}) {
  const paste = new Paste(text, await examine(text));
  const summary = summarise(paste);
  const { item } = summary.opening;
  const lanes = FORMATS.map(({ id }) => id);
  return {
    paste,
    summary,
    overview: overviewOf(paste, paste.positionOf(item)),
    rows: rowsOf(paste, paste.subjectOf(item)),
    detail: await detailOf(paste, item, { lanes, mode: 'act', accepted: [], results: {}, ...choices }),
  };
}
