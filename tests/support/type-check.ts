import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';

export const SDK_REQUEST_TYPES = {
  chat: "import('openai').OpenAI.ChatCompletionCreateParams",
  responses: "import('openai').OpenAI.Responses.ResponseCreateParams",
  anthropic: "import('@anthropic-ai/sdk').Anthropic.MessageCreateParams",
};

/** What the compiler says of each source, by its name. The files stand where they can import the SDKs. */
export function typeErrors(sources) {
  mkdirSync('node_modules/.cache', { recursive: true });
  const folder = mkdtempSync('node_modules/.cache/types-');
  const files = Object.entries(sources).map(([name, source]) => {
    writeFileSync(join(folder, `${name}.mts`), source);
    return join(folder, `${name}.mts`);
  });
  const options = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.NodeNext,
    types: ['node'],
  };
  const errors = ts.getPreEmitDiagnostics(ts.createProgram(files, options)).map(({ file, start, messageText }) => {
    const line = file?.text.split('\n')[file.getLineAndCharacterOfPosition(start).line].slice(0, 60);
    return `${line}: ${ts.flattenDiagnosticMessageText(messageText, ' ').slice(-300)}`;
  });
  rmSync(folder, { recursive: true });
  return errors;
}
