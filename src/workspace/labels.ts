import { clip, count } from '../core/words';
import type { Workspace } from './workspace';

/** How a workspace is shown in a list. */
export interface Label {
  title: string;
  about: string;
}

const NAME = /(?:\bname\\{0,3}["']?\s?[:=]\s?\\{0,3}["']?|^(?:def|class) )([\w.-]+)/gm;

function namesIn(text: string): string {
  const names = [...text.slice(0, 20_000).matchAll(NAME)].map(([, name]) => name);
  return clip([...new Set(names)].join(', '), 70);
}

const startOf = (text: string): string => clip(text.slice(0, 400).replace(/\s+/g, ' ').trim(), 60);

function runLabel({ tape, step }: Workspace['run']): string {
  const records = Object.values(tape).flat();
  if (step === 0) return '';
  if (records.some((record) => record?.live)) return `Live run, step ${step + 1}`;
  return `${records.some((record) => record?.edited) ? 'Edited run' : 'Run'}, step ${step + 1}`;
}

const listed = (...parts: string[]): string => parts.filter(Boolean).join(' · ');

export function labelOf({ lesson, view, setup, run, decode: { paste, file } }: Workspace): Label {
  if (view === 'decode' && file)
    return { title: `Paste: ${file.name}`, about: 'Too large to save: only its name is kept' };
  if (view === 'decode' && paste && !lesson)
    return {
      title: `Paste: ${namesIn(paste) || startOf(paste)}`,
      about: listed(count(paste.length, 'character'), startOf(paste)),
    };
  return {
    title: lesson ? `Lesson: ${lesson.id}` : namesIn(setup.tools) || startOf(setup.tools) || 'No tools',
    about: listed(
      runLabel(run),
      setup.history ? 'A pasted conversation' : clip((run.setup ?? setup).message, 80),
      paste && `With a paste: ${namesIn(paste) || startOf(paste)}`,
    ),
  };
}

/** Numbers the later of the labels that have one title. */
export function withDistinctTitles<Listed extends Label>(labels: readonly Listed[]): Listed[] {
  const uses = new Map<string, number>();
  return labels.map((label) => {
    const use = (uses.get(label.title) ?? 0) + 1;
    uses.set(label.title, use);
    return use === 1 ? label : { ...label, title: `${label.title} (${use})` };
  });
}
