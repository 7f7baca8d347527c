import { isSameJson } from '../core/json/value';
import { ownRecords } from '../workspace/run-state';
import { UnreadableError } from '../workspace/unreadable';
import { createWorkspace, type Workspace } from '../workspace/workspace';
import type { Lesson } from './lesson';
import { LESSONS } from './lessons';

export const lessonById = (id: string | undefined): Lesson | undefined => LESSONS.find((lesson) => lesson.id === id);

/** The playground as one page of a lesson sets it. */
export function lessonWorkspace(lesson: Lesson, page: number): Workspace {
  const { step, setup, decode } = lesson.pages[page] ?? {};
  const viewWithoutRun = lesson.paste === undefined ? 'define' : 'decode';
  return createWorkspace({
    view: step === undefined ? viewWithoutRun : 'run',
    lanes: lesson.lanes,
    // The lessons speak of Strict as on or off, so it is on unless a page says otherwise.
    setup: { ...lesson.setup, ...setup, switches: { strict: true, ...setup?.switches } },
    decode: { paste: lesson.paste, ...decode },
    run: { step },
    lesson: { id: lesson.id, page },
  });
}

/** Whether a lesson's workspace holds nothing that the user typed. */
export function isUntouched({ lesson: place, setup, decode, run }: Workspace): boolean {
  const lesson = lessonById(place?.id);
  if (!lesson || !place) return false;
  const isEdited = ownRecords(run).length > 0;
  return (
    !isEdited &&
    decode.paste === (lesson.paste ?? '') &&
    decode.file === undefined &&
    Object.keys(decode.results).length === 0 &&
    JSON.stringify(setup) === JSON.stringify(lessonWorkspace(lesson, place.page).setup)
  );
}

/** The short link, if the lesson's own data would bring back this very screen. */
export function toLessonFragment(workspace: Workspace): string | undefined {
  const { lesson: place, view, run, decode, wholeRequest } = workspace;
  const lesson = lessonById(place?.id);
  const isScrubbed = Object.values(run.events).some((position) => position !== undefined);
  if (!place || !lesson || !isUntouched(workspace) || wholeRequest || isScrubbed) return undefined;
  if (!isSameJson(decode, lessonWorkspace(lesson, place.page).decode)) return undefined;
  return `#lesson.${place.id}.${place.page}.${view}.${run.step}`;
}

export function fromLessonFragment(fragment: string): Workspace {
  const [, id, page = '0', view, step] =
    /^#lesson\.([\w-]+)(?:\.(\d{1,2})(?:\.(define|run|decode)\.(\d{1,3}))?)?\W*$/.exec(fragment) ?? [];
  const lesson = lessonById(id);
  if (!lesson) throw new UnreadableError('This link is to a lesson that this Toolwire does not have.');
  const workspace = lessonWorkspace(lesson, Math.min(Number(page), lesson.pages.length - 1));
  return view
    ? createWorkspace({ ...workspace, view: view as Workspace['view'], run: { step: Number(step) } })
    : workspace;
}
