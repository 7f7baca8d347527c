import type { Candidate } from './candidate';

/** How a framework turns a Zod schema into the JSON Schema that it sends. */
export interface Conversion {
  /** `output` makes a field with a default required. */
  io: 'input' | 'output';
  /** Which objects it closes to other keys: those that say nothing of them, or loose ones too. */
  closes?: 'plain' | 'loose';
  strict?: true;
  /** The helper's name, if it throws on a field that is optional and not nullable. */
  refusesOptional?: string;
}

/** Several frameworks have a function named `tool`. A fragment has no imports, so the keys tell them apart too. */
export function conversionFor(
  { wrapper, schemaKey, name, fields }: Candidate,
  imports: ReadonlySet<string>,
  isZod3: boolean,
): Conversion {
  if (/^zod\w*(?:Function|Format)$/.test(wrapper))
    return { io: 'output', closes: 'plain', strict: true, refusesOptional: wrapper };
  if (wrapper === 'betaZodTool') return { io: 'output' };
  const isAgentsSdk = wrapper === 'tool' && schemaKey === 'parameters' && name && !imports.has('ai');
  if (isAgentsSdk)
    return { io: 'output', closes: 'loose', strict: fields?.read('strict') === false ? undefined : true };
  // The converter for Zod 3 leaves a field with a default optional, whichever framework calls it.
  if (isZod3) return { io: 'input', closes: 'plain' };
  const isLangChain = schemaKey === 'schema' && /^(?:tool|\w*StructuredTool)$/.test(wrapper);
  if (isLangChain) return { io: 'output', closes: 'loose' };
  const isAiSdk = !name && (imports.has('ai') || wrapper === 'tool');
  return { io: 'input', closes: isAiSdk ? 'plain' : undefined };
}
