const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'i');

/** What chat templates put around a call, and a server with the right parser would have taken out. */
const TEMPLATE = anyOf(
  /<[|｜]?(?:\w{1,20}[:|｜])?(?:tool[_▁]?calls?|function_calls?|tool_use|python_tag)(?:[_▁]\w{1,20})?[|｜]?>/,
  /<(?:function=|invoke name=)|\[TOOL_(?:CALLS|REQUEST)\]|to=functions\.\w+|```tool_(?:code|call)|\bfunctools\[/,
);

/** A call with no markers around it. Beside real calls, this is more likely the model describing them. */
const BARE = anyOf(
  TEMPLATE,
  /"(?:name|recipient_name|tool)":\s*"[\w.-]{1,128}",\s*"(?:arguments|parameters|input|args)":|\{\s*"tool_calls":/,
  /(?:^|\n)Action: *[\w.-]+\s*\nAction Input:|^\[\w+\(\w+=/,
);

const NAME = /(?:name"?[:=]\s*"(?:functions\.)?|"tool":\s*"|function=|functions\.|Action: *|^\[)([\w.-]+)(?![\w\]])/;

/** A call that a model wrote as text. */
export function findLeakedCall(text: string, hasRealCalls: boolean): { marker: string; name?: string } | undefined {
  const match = (hasRealCalls ? TEMPLATE : BARE).exec(text);
  if (!match) return undefined;
  return {
    marker: match[0].replace(/\s+/g, ' ').trim(),
    name: NAME.exec(text.slice(match.index, match.index + 300))?.[1],
  };
}
