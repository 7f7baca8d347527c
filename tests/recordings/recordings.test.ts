import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { decode } from '../../src/core';
import { checkRequest } from '../../src/core/check/request';
import { examine } from '../../src/core/decode/decode';
import { startsWith } from '../../src/core/json/path';
import { ReplyReader } from '../../src/core/loop/reply-reader';
import { allParts } from '../../src/core/model/conversation';
import { isError } from '../../src/core/model/problem';
import { isFunctionTool } from '../../src/core/model/tool';
import { schemaNodes } from '../../src/core/schema/walk';
import { translateRequest } from '../../src/core/translate/request';
import { defineTools, laneJson } from '../support/core';
import { formatById, FORMATS } from '../support/formats';

/** Recorded traffic is not part of the project. This names the folder that holds it. */
const FOLDER = process.env.TOOLWIRE_RECORDINGS;

const load = (file) =>
  readFileSync(`${FOLDER}/${file}`, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const exchanges = load('exchanges.jsonl');
const accepted = exchanges
  .filter(({ status, request }) => status === 200 && request)
  .map((each) => ({ ...each, body: JSON.parse(each.request) }));

it('loads every distinct function tool, and writes it in all three formats with no silent loss', async () => {
  const tools = new Map(
    accepted.flatMap(({ format, body }) =>
      formatById[format].request
        .read(body)
        .tools.filter(isFunctionTool)
        .map((tool) => [JSON.stringify(body[tool.at[0]][tool.at[1]]), tool]),
    ),
  );
  expect(tools.size).toBeGreaterThan(100);
  for (const [text, tool] of tools) {
    for (const strict of [false, true]) {
      const definition = await defineTools(`[${text}]`, { strict });
      expect(definition.broken, text).toBeUndefined();
      for (const format of FORMATS) {
        const [written] = format.request.read({ tools: laneJson(definition, format.id) }).tools;
        const told =
          definition.lanes[format.id].json + definition.lanes[format.id].changes.map(({ message }) => message).join();
        const keywords = schemaNodes(tool.schema ?? {}).flatMap(({ schema }) => [
          ...Object.keys(schema),
          ...Object.keys(schema.properties ?? {}),
        ]);
        expect([written.name, written.description], text).toEqual([tool.name, tool.description]);
        if (!written.strict && tool.schema) expect(written.schema).toEqual(tool.schema);
        expect(
          [...keywords, ...Object.keys(tool.extras.fields)].filter(
            (word) => !told.includes(word) && !/^(?:\$defs|definitions)$/.test(word),
          ),
          text,
        ).toEqual([]);
      }
    }
  }
});

it('raises no error on a request that any server accepted', async () => {
  for (const { id, request } of accepted) expect((await decode(request)).problems.filter(isError), id).toEqual([]);
});

it('raises no error on the start of an accepted request, beyond its being cut', async () => {
  for (const { id, request } of accepted) {
    for (const share of [0.3, 0.55, 0.8]) {
      const { problems } = await decode(request.slice(0, request.length * share));
      expect(
        problems.filter((problem) => isError(problem) && !/^text\/|^nothing-found/.test(problem.id)),
        id,
      ).toEqual([]);
    }
  }
});

it("knows the format of an accepted request's history alone, once that has a call", async () => {
  for (const { id, format, host, body } of accepted) {
    const { request, vendor } = formatById[format];
    if (!vendor.ownsHost(host) || !allParts(request.read(body).turns).some(({ type }) => type === 'call')) continue;
    expect((await decode(JSON.stringify(body[request.places.history]))).items, id).toMatchObject([
      { kind: 'request', format },
    ]);
  }
});

it('keeps every call and result in translation or reports the loss, and breaks no rule of the history', async () => {
  const exchanged = (format, body) =>
    allParts(format.request.read(body).turns).filter(({ type }) => type === 'call' || type === 'result');
  for (const { id, format, body } of accepted) {
    const from = formatById[format];
    for (const to of FORMATS.filter((other) => other !== from)) {
      const written = translateRequest(from.request.read(body), { from, to });
      const lost = written.changes.filter(({ kind }) => kind === 'lost');
      const kept = exchanged(from, body).filter(({ at }) => !lost.some(({ path }) => startsWith(at, path)));
      expect(
        exchanged(to, written.body)
          .map(({ type, name }) => [type, name])
          .sort(),
        id,
      ).toEqual(kept.map(({ type, name }) => [type, name]).sort());
      // A history that the server holds, or a call of a built-in kind, is lost and leaves its result alone.
      const broken = (await checkRequest(to, written.body)).filter(
        (problem) =>
          isError(problem) && problem.path[0] === to.request.places.history && !problem.id.endsWith('prefill'),
      );
      expect(
        broken.filter((problem) => !(problem.id.endsWith('orphaned') && lost.length > 0)),
        id,
      ).toEqual([]);
    }
  }
});

it("reads every recorded stream the same through live mode's reader as through decode()", async () => {
  for (const { id, format, response } of exchanges.filter(({ streamed, status }) => streamed && status === 200)) {
    const reader = new ReplyReader(formatById[format]);
    reader.feed(response);
    reader.finish();
    expect(reader.fold.reply(), id).toEqual((await examine(response)).items[0].reply);
  }
});

it('decodes what the official SDKs fail on', async () => {
  for (const { id, format, response, reason } of load('disputed.jsonl')) {
    const { items, problems } = await decode(response);
    expect(items, id).toMatchObject([{ kind: 'reply', format, text: expect.not.stringContaining('[object Object]') }]);
    const [{ reply }] = (await examine(response)).items;
    expect(reply.parts.length > 0 || reply.error !== undefined, id).toBe(true);
    if (reply.error) expect(reason).toContain(reply.error.message.slice(0, 19));
    else expect(problems.filter(isError), id).toEqual([]);
    if (reason.includes('without index')) expect(items[0].calls).toHaveLength(1);
  }
});
