import * as vscode from 'vscode';
import type { PanelResults } from '../server/contract/protocol';
import type { PanelJob } from '../server/contract/tabs';
import { registerCommands } from './commands';
import { registerHovers } from './hover';
import { Panels } from './panel/panels';
import { PanelRecords } from './panel/state';
import { Server } from './server';
import { StoredChoices } from './stored-choices';

/** What the editor tests look at. */
export interface ExtensionState {
  serverRunning(): boolean;
  resultFor<J extends PanelJob>(uri: vscode.Uri, job: J): PanelResults[J] | undefined;
}

let activeServer: Server | undefined;

export function activate(context: vscode.ExtensionContext): ExtensionState {
  const root = context.extensionUri;
  const diagnostics = vscode.languages.createDiagnosticCollection('MixLens');
  const stored = new StoredChoices(context.globalState);
  const server = new Server(vscode.Uri.joinPath(root, 'dist', 'server.js').fsPath);
  const panels = new Panels({ root, server, stored, diagnostics }, new PanelRecords(context.workspaceState));
  context.subscriptions.push(
    server,
    diagnostics,
    panels.register(),
    registerCommands(root, panels, server),
    registerHovers(server, stored, panels),
  );
  activeServer = server;
  return {
    serverRunning: () => server.running,
    resultFor: (uri, job) => panels.showing(uri)?.results.jobs.resultOf(job),
  };
}

export async function deactivate(): Promise<void> {
  await activeServer?.stop();
}
