/** How a framework turns a Zod schema into the JSON Schema that it sends. */
export interface Conversion {
  /** `output` makes a field with a default required, and closes objects. */
  io: 'input' | 'output';
  closesObjects?: true;
  strict?: true;
}

/** What tells one framework from another. */
export interface Signs {
  /** The function that the definition is given to. */
  wrapper: string;
  /** The key that the schema is under. */
  key?: string;
  hasName: boolean;
  /** The modules that the text imports. */
  imports: ReadonlySet<string>;
  /** The definition's own `strict`. */
  strict?: boolean;
}

export const PLAIN: Conversion = { io: 'input' };

/** Several frameworks have a function named `tool`. A fragment has no imports, so the keys tell them apart too. */
export function conversionFor({ wrapper, key, hasName, imports, strict }: Signs): Conversion {
  const isAgentsTool = wrapper === 'tool' && key === 'parameters' && hasName && !imports.has('ai');
  if (/^zod(?:Responses)?Function$|^zod\w+Format$/.test(wrapper) || (isAgentsTool && strict !== false))
    return { io: 'output', strict: true };
  const isLangChain = key === 'schema' && /^(?:tool|\w*StructuredTool)$/.test(wrapper);
  if (isLangChain || isAgentsTool || wrapper === 'betaZodTool') return { io: 'output' };
  const isAiSdk = !hasName && (imports.has('ai') || wrapper === 'tool');
  return isAiSdk ? { io: 'input', closesObjects: true } : PLAIN;
}
