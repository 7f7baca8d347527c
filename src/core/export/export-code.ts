import type { LoopSources, WireFormat } from '../formats/wire-format';
import { printJson, PYTHON_WORDS } from '../json/print';
import { omit, type JsonObject } from '../json/value';
import type { LoopSetup } from '../loop/steps';
import { isFunctionTool } from '../model/tool';
import { asCurl, typescriptKey, type Language } from './request-code';

export type { Language };

interface Program {
  format: WireFormat;
  path: string;
  request: JsonObject;
  maxRounds: number;
  /** The forced tool whose arguments are the answer. */
  answerTool?: string;
}

// The user's text reaches a program only through `printJson`, as a string literal, and never as a name or a comment.

const indented = (text: string, margin: string): string => text.replace(/(^|\n)(?=[^\n])/g, `$1${margin}`);

const toolNames = ({ format, request }: Program): string[] =>
  format.request
    .read(request)
    .tools.filter(isFunctionTool)
    .map(({ name }) => name);

const ifForced = ({ answerTool }: Program, text: string): string => (answerTool === undefined ? '' : text);

function handlerAdvice({ format, request }: Program, comment: string, nothing: string): string {
  const sendsNulls =
    format.vendor.subset.requiresEveryKey &&
    format.request.read(request).tools.some((tool) => isFunctionTool(tool) && tool.strict);
  return [
    'Put your own code here, and check the arguments before you trust them.',
    ...(sendsNulls
      ? [`In strict mode an optional argument that was left out arrives as ${nothing}: apply its default yourself.`]
      : []),
  ]
    .map((line) => `${comment} ${line}`)
    .join('\n');
}

function typescript(program: Program, { typescript: source }: LoopSources): string {
  const { format, request, maxRounds, answerTool } = program;
  const handlers = toolNames(program).map(
    (name) =>
      `  [${printJson(name)}, async (args) => ${name === answerTool ? 'answers.push(args)' : '({ ok: true, received: args })'}],\n`,
  );
  return `// ${source.install}
// The key comes from ${format.vendor.keyVariable}.
${source.imports}
const MAX_ROUNDS = ${maxRounds};

${source.settings} = ${printJson(omit(request, [format.request.places.history]), { key: typescriptKey })};

${ifForced(program, "// The forced tool's arguments are the answer.\nconst answers: unknown[] = [];\n\n")}${handlerAdvice(program, '//', 'null')}
const handlers = new Map<string, (args: Record<string, unknown>) => Promise<unknown>>([
${handlers.join('')}]);

/** Never throws: a failure is a result too, so that the model can recover. */
async function runTool(name: string, input: unknown): Promise<{ text: string; failed: boolean }> {
  try {
    const handler = handlers.get(name);
    if (!handler) throw new Error(\`There is no tool named \${name}\`);
    const args = typeof input === 'string' ? JSON.parse(input || '{}') : input;
    return { text: JSON.stringify((await handler(args)) ?? null), failed: false };
  } catch (error) {
    return { text: JSON.stringify({ error: String(error) }), failed: true };
  }
}

async function run(): Promise<string> {
  ${source.history} = ${indented(printJson(request[format.request.places.history] ?? [], { key: typescriptKey }), '  ').trimStart()};

  for (let round = 1; round <= MAX_ROUNDS; round++) {
${indented(source.loop + ifForced(program, '\nif (answers.length > 0) return JSON.stringify(answers[0]);'), '    ')}
  }
  throw new Error(\`No answer after \${MAX_ROUNDS} rounds\`);
}

run().then(console.log);
`;
}

function python(program: Program, { python: source }: LoopSources): string {
  const { format, request, maxRounds, answerTool } = program;
  const style = { words: PYTHON_WORDS, indent: '    ' };
  const handlers = toolNames(program).map(
    (name) =>
      `    ${printJson(name)}: ${name === answerTool ? 'answers.append' : 'lambda args: {"ok": True, "received": args}'},\n`,
  );
  return `# ${source.install}
# The key comes from ${format.vendor.keyVariable}.
import json

${source.imports}
MAX_ROUNDS = ${maxRounds}

${source.settings} = ${printJson(omit(request, [format.request.places.history]), style)}

${ifForced(program, "# The forced tool's arguments are the answer.\nanswers = []\n\n")}${handlerAdvice(program, '#', 'None')}
handlers = {
${handlers.join('')}}


def run_tool(name, arguments):
    """Never raises: a failure is a result too, so that the model can recover."""
    try:
        if name not in handlers:
            raise LookupError(f"There is no tool named {name}")
        args = json.loads(arguments or "{}") if isinstance(arguments, str) else arguments
        return json.dumps(handlers[name](args)), False
    except Exception as error:
        return json.dumps({"error": str(error)}), True


def run():
    ${source.history} = ${printJson(request[format.request.places.history] ?? [], style).replaceAll('\n', '\n    ')}

    for _ in range(MAX_ROUNDS):
${indented(source.loop + ifForced(program, '\nif answers:\n    return json.dumps(answers[0])'), '        ')}
    raise RuntimeError(f"No answer after {MAX_ROUNDS} rounds")


if __name__ == "__main__":
    print(run())
`;
}

const curl = ({ format, path, request }: Program): string => asCurl(format, { path, body: request });

const WRITERS: Record<Language, (program: Program, sources: LoopSources) => string> = { typescript, python, curl };

export async function exportCode(
  language: Language,
  { format, opening, maxRounds, shape }: LoopSetup,
): Promise<string> {
  const answerTool = shape?.forced ? shape.tool.name : undefined;
  return WRITERS[language](
    { format, path: opening.path, request: opening.body, maxRounds, answerTool },
    await format.loadCode(),
  );
}
