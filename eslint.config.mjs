import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import globals from 'globals';
import { builtinModules } from 'node:module';
import typescript from 'typescript-eslint';

const editor = { regex: '^vscode$', message: 'Only extension/ talks to the editor.' };
const inputOutput = {
  regex: `^(node:|vscode-|(${builtinModules.join('|')})$)`,
  message: 'I/O lives in server/files, lsp and cli.',
};
const forbid = (files, ...patterns) => ({
  files,
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
});

const forFrontEnds = [
  'server/contract',
  'server/table',
  'server/export',
  'server/analysis',
  'server/files',
  'package.json',
];

/** Each folder, and the others of ours that it may import. Data flows one way: table, series, estimate, report, view. */
const layers = {
  'server/statistics': [],
  'server/contract': ['server/statistics'],
  'server/table': ['server/contract', 'server/statistics/series', 'server/statistics/numerics'],
  'server/export': ['server/contract'],
  'server/analysis': ['server/contract', 'server/statistics', 'server/table', 'server/export'],
  'server/files': ['server/contract', 'server/table', 'server/export', 'server/statistics/numerics'],
  'server/cli': forFrontEnds,
  'server/lsp': forFrontEnds,
  extension: ['server/contract', 'samples/index.json'],
  webview: ['server/contract'],
};
const zones = Object.entries(layers).map(([target, allowed]) => ({
  target,
  from: '.',
  except: [target, ...allowed, 'node_modules'],
}));

export default defineConfig(
  { ignores: ['dist', '.vscode-test', '.cache', 'server/statistics/numerics/compiled'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['{extension,server,webview}/**/*.ts'],
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts'],
      'import-x/parsers': { '@typescript-eslint/parser': ['.ts'] },
      'import-x/resolver-next': [createNodeResolver({ extensions: ['.ts', '.js', '.json'] })],
    },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      'import-x/no-restricted-paths': ['error', { zones }],
    },
  },
  {
    files: ['server/**/*.ts'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: 'VariableDeclarator[id.type=ArrayPattern][init.type=ArrayExpression]',
          message:
            'Declare these one by one: V8 boxes numbers that come out of an array, which triples the time of a loop.',
        },
      ],
    },
  },
  {
    files: ['server/{statistics,contract}/**'],
    rules: { 'no-restricted-globals': ['error', 'Buffer', 'process', 'require', '__dirname'] },
  },
  forbid(['server/**'], editor),
  forbid(['server/{analysis,export,statistics,table}/**', 'webview/**'], editor, inputOutput),
  forbid(['server/contract/**'], editor, inputOutput, {
    regex: '/statistics/',
    allowTypeImports: true,
    message: 'Only types, so that no statistics reach the extension or the panel.',
  }),
);
