import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { requestAsCode } from '../../src/core/export/request-code';
import { loadFormats } from '../../src/core/formats';
import { allParts } from '../../src/core/model/conversation';
import { translateRequest } from '../../src/core/translate/request';
import { runLane } from './core';
import { expectSameRequest, exported, runCode, runScenario } from './exported';
import { formatById } from './formats';
import { answerByScript } from './servers';
import { SHOP, SHOP_CALLS } from './shop';

export const ALL_FORMATS = await loadFormats();

const FILE = Buffer.from([0xff, 0xd8, 0xfb, 0xff, 0x3e, 0x3f, 0x01]).toString('base64');

/** A conversation with a picture, a document, a call and settings, translated from Messages. */
export function requestWithFiles(to) {
  const from = formatById.anthropic;
  const body = JSON.parse(readFileSync('tests/fixtures/export/files.json', 'utf8').replaceAll('FILE', FILE));
  const { path, body: written } = translateRequest(from.request.read(body), { from, to });
  return { path, body: written };
}

const resultsIn = (format, body) =>
  allParts(format.request.read(body).turns)
    .filter(({ type }) => type === 'result')
    .map(({ content, isError }) => ({ text: content.map(({ text }) => text).join(''), isError }));

/** The results that Run and an exported program send for the same reply. */
export async function resultsOfBoth(format, language, setup, calls) {
  const parts = calls.map(([name, args], index) => ({
    type: 'call',
    style: 'function',
    id: `call_${index}`,
    name,
    argsText: JSON.stringify(args),
    argsAt: [],
    at: [],
  }));
  const usage = { input: 1, output: 1 };
  const reply = JSON.stringify(format.reply.write({ id: '1', model: 'm', parts, stop: 'calls', usage }).body);
  const lane = await runLane(format.id, setup, { 1: { text: reply } });
  const { code } = await exported(format.id, language, setup);
  const { requests, stderr } = await runCode(language, code, (seen, response, number) =>
    number === 1
      ? response.writeHead(200, { 'content-type': 'application/json' }).end(reply)
      : answerByScript(seen, response, 'no-call'),
  );
  expect(requests, stderr).toHaveLength(2);
  const inRun = resultsIn(format, lane.of('request')[1].request.body);
  expect(inRun).toHaveLength(calls.length);
  return { inRun, inCode: resultsIn(format, requests[1].body) };
}

/** What must hold of the exported code in both languages. */
export function describeExported(language) {
  it(`${language} drops placeholders in a schema that refers to itself`, { timeout: 60_000 }, async () => {
    const properties = { name: { type: 'string' }, parts: { type: 'array', items: { $ref: '#' } } };
    const tools = JSON.stringify({ name: 'tree', parameters: { type: 'object', properties } });
    const calls = [['tree', { name: null, parts: [{ name: 'leaf', parts: null }] }]];
    const { inRun, inCode } = await resultsOfBoth(formatById.chat, language, { ...SHOP, tools }, calls);
    expect(inCode).toEqual(inRun);
    expect(JSON.parse(inCode[0].text).received).toEqual({ parts: [{ name: 'leaf' }] });
  });

  describe.each(ALL_FORMATS)(`${language} exported for $name`, { timeout: 120_000 }, (format) => {
    const run = (switches, scenario) => runScenario(format.id, language, switches, scenario);

    it('answers parallel calls, releases a forced choice, and keeps awkward text intact', async () => {
      expect(await run({ choice: 'required' }, 'parallel')).toMatchObject({
        sent: 2,
        stdout: expect.stringMatching(/echo-it[^]*echo-it/),
      });
    });

    it('stops at a reply that is cut off, and at the round limit', async () => {
      expect(await run({}, 'cut-off')).toMatchObject({
        sent: 1,
        stderr: expect.stringMatching(/Error: Stopped early/),
      });
      expect(await run({}, 'endless')).toMatchObject({ sent: 5, stderr: expect.stringContaining('after 5 rounds') });
    });

    it.each(['forced', 'structured'])('prints a %s answer without placeholders, after one request', async (purpose) => {
      const { sent, stdout } = await run({ purpose }, 'auto');
      expect([sent, JSON.parse(stdout)]).toMatchObject([1, { note: expect.any(String) }]);
      expect(JSON.parse(stdout).loud).not.toBeNull();
    });

    it.each([true, false])('gives the same arguments and error results as Run, with strict %s', async (strict) => {
      const { inRun, inCode } = await resultsOfBoth(format, language, { ...SHOP, switches: { strict } }, SHOP_CALLS);
      expect(inCode).toEqual(inRun);
      expect(inRun.filter(({ text }) => text.includes('received')).length).toBeGreaterThan(1);
      expect(inRun.filter(({ text }) => text.includes(' must ')).length).toBeGreaterThan(4);
    });

    if (format.olderDialect)
      it('sends the older dialect of schemas too', async () => {
        expect(await run({ olderDialects: [format.id] }, 'one-call')).toMatchObject({ sent: 2 });
      });

    it('sends one translated request, with its files', async () => {
      const request = requestWithFiles(format);
      const code = await requestAsCode(language, format, request);
      const { requests, stdout, stderr } = await runCode(language, code, (seen, response) =>
        answerByScript(seen, response, 'no-call'),
      );
      expect(stdout, stderr).not.toBe('');
      // Google's Python SDK sends base64 in the alphabet for URLs.
      const sent = JSON.stringify(requests[0]).replaceAll(
        Buffer.from(FILE, 'base64').toString('base64url'),
        FILE.replaceAll('=', ''),
      );
      expect(sent.split(FILE).length - 1).toBeGreaterThan(1);
      await expectSameRequest(format.id, JSON.parse(sent), request);
    });
  });
}
