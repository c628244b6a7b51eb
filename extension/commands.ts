import * as vscode from 'vscode';
import type { PanelChoices } from '../server/contract/choices';
import { DATA_FILE_NAME } from '../server/contract/data-files';
import { type ExportKind, OPEN_COLUMN_COMMAND } from '../server/contract/protocol';
import { type TabId, tabIds, tabOf } from '../server/contract/tabs';
import { activeFile, pickFiles } from './documents';
import type { Panels } from './panel/panels';
import { pickSample } from './samples';
import type { Server } from './server';

const wholeFile = ({ reading, ...rest }: PanelChoices, tab: TabId): PanelChoices => ({
  ...rest,
  tab,
  reading: { ...reading, fromLine: undefined, toLine: undefined },
});

export function registerCommands(root: vscode.Uri, panels: Panels, server: Server): vscode.Disposable {
  /** The explorer passes the clicked file and the whole selection; the palette passes nothing. */
  const openAt =
    (tab: TabId) =>
    async (clicked?: unknown, selected?: unknown): Promise<void> => {
      const given = [Array.isArray(selected) && selected.length ? selected : clicked]
        .flat()
        .filter((each) => each instanceof vscode.Uri);
      const active = activeFile();
      if (given.length === 0 && active && (active.scheme === 'untitled' || DATA_FILE_NAME.test(active.path)))
        given.push(active);
      const { current } = panels;
      if (given.length === 0 && current?.panel.active) return current.choose({ ...current.choices, tab });
      const uris = given.length
        ? given
        : await pickFiles('Choose a data file, or several chains', active, true);
      if (uris) await panels.open(uris, (choices) => wholeFile(choices, tab));
    };

  const commands: Record<string, (...parameters: never[]) => unknown> = {
    async 'mixlens.analyseSelection'() {
      const editor = vscode.window.activeTextEditor;
      if (!editor || editor.selection.isSingleLine)
        return void vscode.window.showInformationMessage('Select several rows of a data file first.');
      const { start, end } = editor.selection;
      const lines = { fromLine: start.line + 1, toLine: end.line + Number(end.character > 0) };
      await panels.open([editor.document.uri], (choices) => ({
        ...choices,
        tab: 'mixing',
        reading: { ...choices.reading, ...lines },
      }));
    },

    async [OPEN_COLUMN_COMMAND](...parameters: string[]) {
      const [uri, column, tab] = parameters.map((text) => Buffer.from(text, 'base64url').toString());
      await panels.open([vscode.Uri.parse(uri)], (choices) => ({
        ...wholeFile(choices, tab as TabId),
        mixing: { ...choices.mixing, columns: [column], joint: false, transforms: [] },
        fit: {},
      }));
    },
    async 'mixlens.export'(kind?: ExportKind, target?: vscode.Uri, predict?: vscode.Uri) {
      const active = activeFile();
      const panel = (active && panels.showing(active)) ?? panels.current;
      if (!panel)
        return void vscode.window.showInformationMessage(
          'There is nothing to export yet. Run "Estimate β-mixing" on a data file first.',
        );
      await panel.export(typeof kind === 'string' ? kind : undefined, target, predict);
    },
    async 'mixlens.openSample'(file?: string) {
      const uri = await pickSample(root, file);
      if (!uri) return;
      await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.One });
      await panels.open([uri], (choices) => choices);
    },
    async 'mixlens.restartServer'() {
      await server.stop();
      panels.retryAll();
    },
    'mixlens.showLog': () => server.log.show(),
  };
  for (const tab of tabIds) {
    const { command } = tabOf(tab);
    if (command) commands[command] = openAt(tab);
  }
  return vscode.Disposable.from(
    ...Object.entries(commands).map(([id, run]) =>
      vscode.commands.registerCommand(id, run as (...parameters: unknown[]) => unknown),
    ),
  );
}
