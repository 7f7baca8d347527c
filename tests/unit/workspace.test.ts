import { readdirSync, readFileSync } from 'node:fs';
import { deflateRawSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { LESSONS } from '../../src/lessons/lessons';
import { fromLessonFragment, lessonWorkspace, toLessonFragment } from '../../src/lessons/links';
import { withBaseUrl } from '../../src/transport/endpoint';
import { ORDER_STATUS } from '../../src/workspace/examples';
import { fromFile, fromFragment } from '../../src/workspace/link';
import { migrate } from '../../src/workspace/migrate';
import { toFile, toFragment } from '../../src/workspace/share';
import { createWorkspace } from '../../src/workspace/workspace';

const first = createWorkspace({ setup: ORDER_STATUS });
const fragmentOf = (state, version = 1) => `#v${version}.${deflateRawSync(state).toString('base64url')}`;

describe('links', () => {
  it('carry the first example whole in under 2,000 characters', async () => {
    const fragment = await toFragment(first);
    expect(fragment.length).toBeLessThan(1000);
    expect(await fromFragment(fragment)).toEqual(first);
    expect(await fromFragment(`${fragment.slice(0, 70)}%0A${fragment.slice(70)}).`)).toEqual(first);
    expect(fromFile(await (await toFile(first)).text())).toEqual(first);
  });

  it.each(readdirSync('tests/fixtures/links'))('of a released version still open: %s', async (file) => {
    const { fragment, workspace } = JSON.parse(readFileSync(`tests/fixtures/links/${file}`, 'utf8'));
    const [, version] = /^v(\d+)/.exec(file);
    if (fragment.startsWith('#lesson')) expect(fromLessonFragment(fragment)).toMatchObject(workspace);
    else expect(await fromFragment(fragment)).toMatchObject(migrate(Number(version), workspace));
  });

  it.each([
    ['cut short', async () => (await toFragment(first)).slice(0, 200), 'cut short'],
    ['not base64', () => '#v1.%%%', 'damaged'],
    ['of the wrong shape', () => fragmentOf('{"setup":{"maxRounds":1e9}}'), 'setup.maxRounds'],
    ['newer', () => fragmentOf('{}', 99), 'newer'],
    ['a bomb', () => fragmentOf(Buffer.alloc(200 * 1024 * 1024)), '32 MB'],
  ])('that are %s get a clear message', async (_, make, words) => {
    await expect(fromFragment(await make())).rejects.toThrow(words);
  });

  it('cannot carry live settings', async () => {
    expect(await fromFragment(fragmentOf('{"live":{"enabled":true},"setup":{"baseUrl":"x"}}', 2))).toEqual(
      createWorkspace({}),
    );
  });

  it('to an untouched lesson are short, and to a changed one are whole', () => {
    for (const workspace of LESSONS.flatMap((lesson) => lesson.pages.map((_, page) => lessonWorkspace(lesson, page)))) {
      expect(toLessonFragment(workspace).length).toBeLessThan(40);
      expect(fromLessonFragment(toLessonFragment(workspace))).toEqual(workspace);
      expect(toLessonFragment({ ...workspace, setup: { ...workspace.setup, message: 'mine' } })).toBeUndefined();
    }
  });
});

it('drops a key when the origin changes, and only then', () => {
  const endpoint = { baseUrl: 'https://a.test/v1', model: '', key: 'k' };
  expect(
    [
      'https://a.test/v2',
      'https://a.test:8443/v1',
      'http://a.test/v1',
      'https://a.test.b.test',
      'https://a.test@b.test',
    ].map((url) => withBaseUrl(endpoint, url).key),
  ).toEqual(['k', '', '', '', '']);
});
