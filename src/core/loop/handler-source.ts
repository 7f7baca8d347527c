// How the text under Handlers is read, in the sandbox and in exported code alike.

/** Handlers are often pasted from a module, but they run as a script. */
export const handlerScript = (source: string): string =>
  source.replace(/^export (?:default )?(?=(?:async )?function|const|let)/gm, '');

/** The name of the function that handles a tool. */
export const handlerName = (toolName: string): string => toolName.replace(/[^\w$]|^(?=\d)/g, '_');
