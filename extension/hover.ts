import * as vscode from 'vscode';
import type { MarkupContent } from 'vscode-languageclient';
import { PLUMED_TRACE, TEXT_EXTENSIONS } from '../server/contract/data-files';
import { OPEN_COLUMN_COMMAND } from '../server/contract/protocol';
import { readingFor } from './encodings';
import { looksLikeData } from './looks-like-data';
import type { Panels } from './panel/panels';
import type { Server } from './server';
import { settingsFor, splitReading, type StoredChoices } from './stored-choices';

/** So many characters tell whether a file holds data. */
const START_LENGTH = 20_000;

/** By path, since other extensions relabel the language; and in any letter case, since patterns heed it. */
const inAnyCase = (text: string): string =>
  [...text].map((letter) => `[${letter}${letter.toUpperCase()}]`).join('');
const selector = [
  ...TEXT_EXTENSIONS.map((extension) => `**/*.${inAnyCase(extension)}`),
  `**/${PLUMED_TRACE}`,
  `**/${PLUMED_TRACE}.*`,
].map((pattern) => ({ pattern }));

export function registerHovers(server: Server, stored: StoredChoices, panels: Panels): vscode.Disposable {
  return vscode.languages.registerHoverProvider(selector, {
    async provideHover(document, position, token) {
      const { uri } = document;
      if (!vscode.workspace.getConfiguration('mixlens', uri).get('hover.enabled')) return null;
      const start = document.getText(
        new vscode.Range(document.positionAt(0), document.positionAt(START_LENGTH)),
      );
      const panel = panels.showing(uri);
      if (!panel && !looksLikeData(uri.path, start)) return null;

      // A chain is read as its panel reads it.
      const chosen = panel ? splitReading(panel.state.choices.reading).lasting : stored.readingOf(uri);
      const extras = { reading: readingFor(uri, chosen), options: settingsFor(uri) };
      const hover = await server.hover(uri.toString(), position, extras, token).catch(() => null);
      if (!hover) return null;
      const markdown = new vscode.MarkdownString((hover.contents as MarkupContent).value);
      markdown.isTrusted = { enabledCommands: [OPEN_COLUMN_COMMAND] };
      return new vscode.Hover(markdown, document.getWordRangeAtPosition(position, /[^,;\t|]+/));
    },
  });
}
