import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const editor = { regex: '^vscode$', message: 'Only extension/ talks to the editor.' };
const inputOutput = { regex: '^(node:|vscode-)', message: 'I/O lives in server/files, lsp and cli.' };
const folders = (...names) => ({
  regex: `(^|/)\\.\\./(server/)?(${names.join('|')})/`,
  message: 'Data flows one way: text, table, series, estimate, report, view.',
});
const forbid = (files, ...patterns) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

const edges = ['files', 'lsp', 'cli', 'extension', 'webview'];
const statistics = ['mixing', 'blocks', 'regression'];

export default defineConfig(
  { ignores: ['dist', '.vscode-test', '.cache', 'server/numerics/compiled'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['{extension,server,webview}/**/*.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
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
  forbid(['server/**'], editor, folders('extension', 'webview')),
  forbid(['server/{analysis,export,options,reports}/**'], editor, inputOutput, folders(...edges)),
  forbid(['server/table/**'], editor, inputOutput, folders(...edges, ...statistics, 'analysis')),
  forbid(
    [`server/{${statistics},series,numerics}/**`],
    editor,
    inputOutput,
    folders(...edges, 'analysis', 'table'),
  ),
  forbid(
    ['webview/**'],
    editor,
    inputOutput,
    folders('files', 'lsp', 'cli', 'extension', 'analysis', 'table', 'numerics', ...statistics),
  ),
  forbid(['extension/**'], folders('cli', 'analysis', 'table', 'numerics', ...statistics)),
);
