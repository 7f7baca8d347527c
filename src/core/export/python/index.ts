import { hanging, literalsIn, quoted } from '../literal';
import { when, type Program } from '../program';
import { howToRun } from '../request-code';
import { checking, checkingImports } from './checking';

const { print } = literalsIn('python');

function toolTable({ tools, answerTool }: Program): string {
  const rows = tools.map(
    ({ name, schemas }) => `    ${quoted(name)}: {
        "handler": ${name === answerTool ? 'answers.append' : 'lambda args: {"ok": True, "received": args}'},
        "schemas": ${hanging(print(schemas), '        ')},
    },
`,
  );
  return `# Put your own handlers here. Each schema is given as the model sees it and, if strict mode changed it, as written.
tools = {
${rows.join('')}}`;
}

const runTool = ({ toolList }: Program): string => `def parse_arguments(given):
    try:
        args = json.loads(given.strip() or "{}") if isinstance(given, str) else given
    except ValueError:
        raise BadCall("The arguments are not valid JSON.") from None
    if not isinstance(args, dict):
        raise BadCall("The arguments are not a JSON object.")
    return args


def run_tool(name, given):
    """Never raises: a failure is a result too, so that the model can recover."""
    try:
        args = parse_arguments(given)
        if name not in tools:
            raise BadCall(f"There is no tool named '{name}'. " + ${quoted(toolList)})
        value = tools[name]["handler"](checked(args, **tools[name]["schemas"]))
        return Result(value, as_text(value), failed=False)
    except Exception as error:
        value = {"error": str(error) if isinstance(error, BadCall) else f"{type(error).__name__}: {error}"}
        return Result(value, as_text(value), failed=True)`;

function main({ answerSchemas }: Program): string {
  if (!answerSchemas) return 'print(run())';
  return `answer_schemas = ${print(answerSchemas)}\nprint(as_text(checked(json.loads(run()), **answer_schemas)))`;
}

export function pythonProgram(program: Program): string {
  const { format, source, maxRounds, settings, history, hasBytes, answerTool } = program;
  const isForced = answerTool !== undefined;
  const loop = source.loop + when(isForced, '\nif answers:\n    return as_text(answers[0])');
  return `${howToRun('python', format, `${source.packages} "jsonschema[format-nongpl]"`)}
${when(hasBytes, 'import base64\n')}import json
from collections import namedtuple

${checkingImports(program)}
${source.imports}
MAX_ROUNDS = ${maxRounds}

${settings}

${when(isForced, "# The forced tool's arguments are the answer.\nanswers = []\n\n")}${toolTable(program)}


def run():
    ${hanging(history, '    ')}

    for _ in range(MAX_ROUNDS):
        ${hanging(loop, '        ')}
    raise RuntimeError(f"No answer after {MAX_ROUNDS} rounds")


class BadCall(Exception):
    """A call that must not run. Its message is for the model."""


Result = namedtuple("Result", "value text failed")


def as_text(value):
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, separators=(",", ":"))


${runTool(program)}


${checking(program)}


if __name__ == "__main__":
    ${hanging(main(program), '    ')}
`;
}
