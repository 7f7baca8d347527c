import type { OwnHandlers } from '../handlers';
import { hanging, literalsIn, quoted } from '../literal';
import { when, type Program } from '../program';
import { howToRun } from '../request-code';
import { checking } from './checking';

const { print } = literalsIn('typescript');

const UNTYPED = '// @ts-nocheck: the handlers are JavaScript. Give them types, and then remove this line.\n';

/** The script is not indented, because that would change a string that spans lines. */
const ownHandlers = ({ script, functions }: OwnHandlers): string =>
  `// The handlers from Toolwire. Here they have no sandbox: read them before you run this file.
const handlers = (() => {
${script}

return { ${[...new Set(functions.values())].join(', ')} };
})();

`;

function toolTable({ tools, answerTool }: Program, own: OwnHandlers | undefined): string {
  function handlerFor(name: string): string {
    if (name === answerTool) return '(args) => answers.push(args)';
    const ownName = own?.functions.get(name);
    return ownName === undefined ? '(args) => ({ ok: true, received: args })' : `handlers.${ownName}`;
  }
  const rows = tools.map(
    ({ name, schemas }) => `tools.set(${quoted(name)}, {
  handler: ${handlerFor(name)},
  schemas: ${hanging(print(schemas), '  ')},
});
`,
  );
  return `const tools = new Map<string, { handler: (args: any) => unknown; schemas: Schemas }>();\n${rows.join('')}`;
}

const runTool = ({ toolList }: Program): string => `function parseArguments(input: unknown): object {
  let args = input;
  try {
    if (typeof input === 'string') args = JSON.parse(input.trim() || '{}');
  } catch {
    throw new BadCall('The arguments are not valid JSON.');
  }
  if (isObject(args)) return args;
  throw new BadCall('The arguments are not a JSON object.');
}

function describe(thrown: any): string {
  if (thrown instanceof BadCall) return thrown.message;
  if (typeof thrown?.message === 'string') return \`\${thrown.name || 'Error'}: \${thrown.message}\`;
  return asText(thrown ?? '') || 'The handler failed and gave no reason.';
}

/** Never throws: a failure is a result too, so that the model can recover. */
async function runTool(name: string, input: unknown): Promise<{ value: unknown; text: string; failed: boolean }> {
  try {
    const args = parseArguments(input);
    const tool = tools.get(name);
    if (!tool) throw new BadCall(\`There is no tool named '\${name}'. \` + ${quoted(toolList)});
    const value = await tool.handler(checked(args, tool.schemas));
    return { value, text: asText(value), failed: false };
  } catch (thrown) {
    const value = { error: describe(thrown) };
    return { value, text: asText(value), failed: true };
  }
}`;

function lastLines({ answerSchemas }: Program): string {
  if (!answerSchemas) return 'run().then(console.log);';
  return `const answerSchemas: Schemas = ${print(answerSchemas)};

run().then((text) => console.log(JSON.stringify(checked(JSON.parse(text), answerSchemas))));`;
}

export function typescriptProgram(program: Program, own?: OwnHandlers): string {
  const { format, source, maxRounds, settings, history, answerTool, dropsNulls } = program;
  const isForced = answerTool !== undefined;
  const loop = source.loop + when(isForced, '\nif (answers.length > 0) return JSON.stringify(answers[0]);');
  return `${when(own, UNTYPED)}${howToRun('typescript', format, `${source.packages} ajv ajv-formats`)}
${when(dropsNulls, "import { isDeepStrictEqual } from 'node:util';\n")}import { fullFormats } from 'ajv-formats/dist/formats.js';
import { Ajv2020, type SchemaObject as Schema } from 'ajv/dist/2020.js';
${source.imports}
const MAX_ROUNDS = ${maxRounds};

${own ? ownHandlers(own) : ''}${settings}

/** A schema as the model sees it and, if strict mode changed it, as it was written. */
type Schemas = { sent: Schema; written?: Schema };

${when(isForced, "// The forced tool's arguments are the answer.\nconst answers: unknown[] = [];\n\n")}${toolTable(program, own)}
async function run(): Promise<string> {
  ${hanging(history, '  ')}

  for (let round = 1; round <= MAX_ROUNDS; round++) {
    ${hanging(loop, '    ')}
  }
  throw new Error(\`No answer after \${MAX_ROUNDS} rounds\`);
}

/** A call that must not run. Its message is for the model. */
class BadCall extends Error {}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const asText = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? 'null'));

${runTool(program)}

${checking(program)}

${lastLines(program)}
`;
}
