import * as vscode from 'vscode';
import { shownSeries } from '../../server/contract/reports/answer';
import type { MixingReport } from '../../server/contract/reports/mixing';

export async function copyText(text: string): Promise<void> {
  await vscode.env.clipboard.writeText(text);
  vscode.window.setStatusBarMessage('MixLens: copied to the clipboard', 3000);
}

export async function copySnippet(report?: MixingReport): Promise<void> {
  const snippets = report ? shownSeries(report.series[0]).snippets : [];
  if (snippets.length === 0)
    return void vscode.window.showInformationMessage('There is no code to copy yet.');
  const picked = await vscode.window.showQuickPick(snippets, { title: 'Copy as code' });
  if (picked) await copyText(picked.code);
}
