import * as vscode from 'vscode';
import { type PanelChoices, withColumn } from '../server/contract/choices';
import { type ExportKind, OPEN_COLUMN_COMMAND } from '../server/contract/protocol';
import { type TabId, tabIds, tabOf } from '../server/contract/tabs';
import { activeDataFile, activeFile, clickedCell, nameOf, pickFiles, unlinked } from './documents';
import type { Panels } from './panel/panels';
import { pickSample } from './samples';
import type { Server } from './server';

const inform = (message: string, ...actions: string[]): Thenable<string | undefined> =>
  vscode.window.showInformationMessage(unlinked(message), ...actions);

const wholeFile = ({ reading, ...rest }: PanelChoices, tab: TabId): PanelChoices => ({
  ...rest,
  tab,
  reading: { ...reading, fromLine: undefined, toLine: undefined },
});

/** The explorer passes the clicked file and the whole selection, an editor only its file, and the palette nothing. */
async function openTab(panels: Panels, tab: TabId, clicked?: unknown, selected?: unknown): Promise<void> {
  const given = [Array.isArray(selected) && selected.length ? selected : (clicked ?? activeDataFile())]
    .flat()
    .filter((each) => each instanceof vscode.Uri);
  const { current } = panels;
  // "Estimate" is how a file is first opened. The other commands go on with the file at hand.
  if (given.length === 0 && current && (current.panel.active || tab !== 'mixing'))
    return panels.open(current.state.uris, (choices) => ({ ...choices, tab }));
  const uris = given.length
    ? given
    : await pickFiles('Choose a data file, or several chains', activeFile(), true);
  const cell = clicked instanceof vscode.Uri && !Array.isArray(selected) ? clickedCell(clicked) : undefined;
  if (uris) await panels.open(uris, (choices) => wholeFile(choices, tab), { cell });
}

async function analyseSelection(panels: Panels): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  const file = activeDataFile();
  if (file && !editor) {
    const message =
      'The editor does not pass on a selection in a file that is binary or over 50 MiB. ' +
      'Set "From line" and "To line" in the Data tab instead.';
    return void inform(message, 'Open the Data tab').then(async (open) => {
      if (open) await panels.open([file], (choices) => ({ ...choices, tab: 'data' }));
    });
  }
  if (!editor || editor.selection.isSingleLine)
    return void inform('Select several rows of a data file first.');
  const { start, end } = editor.selection;
  const lines = { fromLine: start.line + 1, toLine: end.line + Number(end.character > 0) };
  await panels.open([editor.document.uri], (choices) => ({
    ...choices,
    tab: 'mixing',
    reading: { ...choices.reading, ...lines },
  }));
}

async function openColumn(panels: Panels, parameters: string[]): Promise<void> {
  const [uri, column, tab] = parameters.map((text) => Buffer.from(text, 'base64url').toString());
  await panels.open([vscode.Uri.parse(uri)], (choices) =>
    withColumn(wholeFile(choices, tab as TabId), column),
  );
}

/** A menu passes its own context in place of `kind`. */
async function exportActive(
  panels: Panels,
  kind?: ExportKind,
  target?: vscode.Uri,
  needed?: vscode.Uri,
): Promise<void> {
  const file = activeDataFile();
  const panel = file ? panels.showing(file) : panels.current;
  if (panel) return panel.export(typeof kind === 'string' ? kind : undefined, { target, needed });
  void inform(
    `There is nothing to export yet. Run "Estimate β-mixing" on ${file ? nameOf(file) : 'a data file'} first.`,
  );
}

async function openSample(panels: Panels, root: vscode.Uri, file?: string): Promise<void> {
  const uri = await pickSample(root, file);
  if (!uri) return;
  // The walkthrough is a tab of no known kind. It stays in sight, and the sample and its panel share the other side.
  const { activeTab } = vscode.window.tabGroups.activeTabGroup;
  const aside = activeTab !== undefined && activeTab.input === undefined;
  const { viewColumn } = await vscode.window.showTextDocument(uri, {
    viewColumn: aside ? vscode.ViewColumn.Beside : vscode.ViewColumn.One,
    preview: false,
  });
  await panels.open([uri], (choices) => choices, { column: aside ? viewColumn : undefined });
}

export function registerCommands(root: vscode.Uri, panels: Panels, server: Server): vscode.Disposable {
  const commands: Record<string, (...parameters: never[]) => unknown> = {
    'mixlens.analyseSelection': () => analyseSelection(panels),
    [OPEN_COLUMN_COMMAND]: (...parameters: string[]) => openColumn(panels, parameters),
    'mixlens.export': (kind, target, needed) => exportActive(panels, kind, target, needed),
    'mixlens.openSample': (file) => openSample(panels, root, file),
    'mixlens.openManual': () =>
      vscode.commands.executeCommand(
        'markdown.showPreview',
        vscode.Uri.joinPath(root, 'dist', 'manual', 'README.md'),
      ),
    async 'mixlens.restartServer'() {
      await server.stop();
      panels.retryAll();
    },
    'mixlens.showLog': () => server.log.show(),
  };
  for (const tab of tabIds) {
    const { command } = tabOf(tab);
    if (command) commands[command] = (clicked, selected) => openTab(panels, tab, clicked, selected);
  }
  return vscode.Disposable.from(
    ...Object.entries(commands).map(([id, run]) =>
      vscode.commands.registerCommand(id, run as (...parameters: unknown[]) => unknown),
    ),
  );
}
