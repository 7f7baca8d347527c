import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const FORMAT_FOLDERS = ['chat', 'responses', 'anthropic'];
const OUTSIDE_CORE = {
  regex: '^svelte|^msw|^node:|/(?:ui|mock|live|sandbox|workspace|lessons)/',
  message: 'Core is pure: it imports nothing from the page.',
};

const formatsOtherThan = (own) => ({
  regex: `/(?:${FORMAT_FOLDERS.filter((name) => name !== own).join('|')})(?:/|$)`,
  message: 'Only the lists of formats and of rules may import a format.',
});

const forbid = (...patterns) => ({ 'no-restricted-imports': ['error', { patterns }] });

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
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: `:matches(BinaryExpression, SwitchCase) > Literal[value=/^(${FORMAT_FOLDERS.join('|')})$/]`,
          message: "Nothing branches on a format's name: ask the format instead.",
        },
      ],
    },
  },
  {
    files: ['src/core/**'],
    rules: {
      ...forbid(OUTSIDE_CORE, formatsOtherThan()),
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
  ...FORMAT_FOLDERS.map((name) => ({
    files: [`src/core/formats/${name}/**`],
    rules: forbid(OUTSIDE_CORE, formatsOtherThan(name)),
  })),
  { files: ['src/core/formats/{index,rules}.ts'], rules: forbid(OUTSIDE_CORE) },
);
