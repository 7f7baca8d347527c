import { expect, FORMATS, test } from '../support/page';

const {
  TOOLWIRE_LIVE_URL: baseUrl,
  TOOLWIRE_LIVE_KEY: key,
  TOOLWIRE_LIVE_MODEL: model,
  TOOLWIRE_LIVE_FORMATS: only,
} = process.env;

if (!baseUrl || !key || !model) throw new Error('Set TOOLWIRE_LIVE_URL, TOOLWIRE_LIVE_KEY and TOOLWIRE_LIVE_MODEL.');

for (const format of FORMATS.filter(({ id }) => only?.split(',').includes(id) ?? true)) {
  for (const stream of [false, true]) {
    test(`a whole tool loop in ${format.name}, ${stream ? 'streamed' : 'not streamed'}`, async ({ app }) => {
      await app.openWith({ view: 'run', setup: { stream } });
      await app.connect(format, { baseUrl, key, model });
      await app.press('Run to end');
      await expect(app.lane(format)).toContainText(/Live\s*Answered/, { timeout: 240_000 });

      const tape = JSON.parse((await app.share()).state()).run.tape[format.id];
      const replies = tape.filter((record) => record?.live);
      expect(replies.length).toBeGreaterThanOrEqual(2);
      expect(replies.map(({ status, firstEventMs }) => [status, firstEventMs !== undefined])).toEqual(
        replies.map(() => [200, stream]),
      );
      expect(JSON.parse(tape[4].text)).toMatchObject([{ name: 'get_order_status', result: { status: 'shipped' } }]);
    });
  }
}
