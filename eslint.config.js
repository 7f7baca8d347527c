import { existsSync, readdirSync } from 'node:fs';
import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';
import { stackRule } from './scripts/stack-rule.js';

const CORE =
  'words limits json model text schema formats readers check recognise translate compare decode loop export index';
const ABOVE_CORE = 'views storage secrets mock sandbox workers transport workspace run lessons ui cli main';

/** A folder imports only from itself and from those before it. */
const STACK = [...CORE.split(' ').map((name) => `core/${name}`), ...ABOVE_CORE.split(' ')];

/** A format's folder is named after its id, and has an `index.ts`. */
const FORMATS = readdirSync(`${import.meta.dirname}/src/core/formats`).filter((name) =>
  existsSync(`${import.meta.dirname}/src/core/formats/${name}/index.ts`),
);

const stack = stackRule({ stack: STACK, formats: FORMATS, sharedBy: { openai: ['chat', 'responses'] } });

/** Forbids these ids as strings, as keys and as properties, which covers comparisons, lists and maps. */
function neverNamed(ids) {
  const id = `/^(${ids.join('|')})$/`;
  const selector = `Literal[value=${id}], Property[key.name=${id}], MemberExpression[property.name=${id}]`;
  return {
    'no-restricted-syntax': [
      'error',
      { selector, message: 'A format is named only in its own folder. Ask the WireFormat instead.' },
    ],
  };
}

export default defineConfig(
  { ignores: ['dist', 'lib', 'test-results', 'tests/fixtures'] },
  js.configs.recommended,
  ts.configs.recommended,
  svelte.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  { files: ['src/offline-worker.js'], languageOptions: { globals: globals.serviceworker } },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: ts.parser, extraFileExtensions: ['.svelte'] } },
  },
  {
    files: ['src/**/*.ts'],
    extends: [ts.configs.recommendedTypeChecked],
    ignores: ['**/*.svelte.ts'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    files: ['src/**'],
    plugins: { toolwire: { rules: { stack } } },
    rules: { 'toolwire/stack': 'error', 'no-nested-ternary': 'error' },
  },
  // Lessons are about particular formats, and the list gives each format its id.
  { files: ['src/**'], ignores: ['src/lessons/**', 'src/core/formats/list.ts'], rules: neverNamed(FORMATS) },
  ...FORMATS.map((own) => ({
    files: [`src/core/formats/${own}/**`],
    rules: neverNamed(FORMATS.filter((id) => id !== own)),
  })),
  {
    files: ['src/core/**'],
    rules: {
      'no-restricted-imports': ['error', { patterns: [{ regex: '^(?:svelte|msw|node:)', message: 'Core is pure.' }] }],
      'no-restricted-globals': [
        'error',
        'window',
        'document',
        'navigator',
        'fetch',
        'localStorage',
        'Date',
        'performance',
        'setTimeout',
        'crypto',
        'process',
      ],
      'no-restricted-properties': ['error', { object: 'Math', property: 'random' }],
    },
  },
);
