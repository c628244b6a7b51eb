import * as vscode from 'vscode';
import type { MarkupContent } from 'vscode-languageclient';
import { DATA_EXTENSIONS } from '../server/contract/data-files';
import { OPEN_COLUMN_COMMAND } from '../server/contract/protocol';
import { looksLikeData } from './looks-like-data';
import type { Server } from './server';
import { settingsFor, type StoredChoices, withEditorEncoding } from './stored-choices';

const START_LENGTH = 20_000;

/** By path, since other extensions relabel the language; and in any letter case, since patterns heed it. */
const selector = DATA_EXTENSIONS.map((extension) => ({
  pattern: `**/*.${[...extension].map((letter) => `[${letter}${letter.toUpperCase()}]`).join('')}`,
}));

export function registerHovers(
  server: Server,
  stored: StoredChoices,
  isAnalysed: (uri: vscode.Uri) => boolean,
): vscode.Disposable {
  return vscode.languages.registerHoverProvider(selector, {
    async provideHover(document, position, token) {
      const { uri } = document;
      if (!vscode.workspace.getConfiguration('mixlens', uri).get('hover.enabled')) return null;
      const start = document.getText(
        new vscode.Range(document.positionAt(0), document.positionAt(START_LENGTH)),
      );
      if (!isAnalysed(uri) && !looksLikeData(uri.path, start)) return null;

      const extras = { reading: withEditorEncoding(uri, stored.readingOf(uri)), options: settingsFor(uri) };
      const hover = await server.hover(uri.toString(), position, extras, token).catch(() => null);
      if (!hover) return null;
      const markdown = new vscode.MarkdownString((hover.contents as MarkupContent).value);
      markdown.isTrusted = { enabledCommands: [OPEN_COLUMN_COMMAND] };
      return new vscode.Hover(markdown, document.getWordRangeAtPosition(position, /[^,;\t|]+/));
    },
  });
}
