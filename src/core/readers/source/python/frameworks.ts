/** How a framework turns a function into a tool. */
export interface Habits {
  /** Whether it moves the docstring's `Args:` onto the arguments, or sends the docstring whole. */
  splitsDocstring: boolean;
  /** Whether it sends the tool in strict mode unless told not to. */
  isStrict: boolean;
  /** Whether it refuses arguments that the function does not have. */
  closesArguments: boolean;
  /** The type that it gives to an argument without one. */
  defaultType?: string;
}

/** These name their decorator `tool`, as MCP and LangChain do, but treat the docstring otherwise. */
const SPLITS_DOCSTRINGS = /^(?:from|import) (?:pydantic_ai|smolagents|strands|fastmcp)\b/m;
const MCP_SDK = /^from mcp\.server\b/m;

/** The habits of each wrapper in a text, whose imports tell frameworks apart. */
export function habitsIn(text: string): (wrapper: string) => Habits {
  const toolSplits = SPLITS_DOCSTRINGS.test(text);
  const defaultType = MCP_SDK.test(text) ? 'string' : undefined;
  return (wrapper) => ({
    splitsDocstring: toolSplits || !['tool', 'add_tool', 'from_function'].includes(wrapper),
    isStrict: wrapper.endsWith('function_tool'),
    closesArguments: wrapper.startsWith('beta_'),
    defaultType,
  });
}
