import { dirname, relative, resolve, sep } from 'node:path';

const SOURCE = resolve(import.meta.dirname, '../src');

/** A path below `src`, with a final slash in place of its extension, so that a file reads as a folder does. */
const placeOf = (file) =>
  `${relative(SOURCE, file)
    .replaceAll(sep, '/')
    .replace(/\.\w+$/, '')}/`;

/**
 * An ESLint rule that keeps imports going down the stack. It resolves each path and also sees `import()`, which
 * `no-restricted-imports` does not.
 */
export const stackRule = ({ stack, formats, sharedBy }) => ({
  create(context) {
    const levelOf = (place) => stack.findIndex((folder) => place.startsWith(`${folder}/`));
    const formatOf = (place) =>
      [...formats, ...Object.keys(sharedBy)].find((id) => place.startsWith(`core/formats/${id}/`));
    const from = placeOf(context.filename);
    const mayUse = (format) =>
      /^core\/formats\/(index|list)\/$/.test(from) || [format, ...(sharedBy[format] ?? [])].includes(formatOf(from));

    function check({ source }) {
      if (!source?.value?.startsWith('.')) return;
      const to = placeOf(resolve(dirname(context.filename), source.value));
      const report = (message) => context.report({ node: source, message });
      if (levelOf(from) < 0 || levelOf(to) < 0) report('Give this folder its place in the stack, in eslint.config.js.');
      else if (levelOf(to) > levelOf(from))
        report(`${stack[levelOf(from)]} is below ${stack[levelOf(to)]} in the stack, so it may not import from it.`);
      else if (formatOf(to) && !mayUse(formatOf(to))) report('Only the list of formats may import a format.');
    }

    return { 'ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration': check };
  },
});
