// The whole extension between a fake editor and the real service, with the webview's store in each panel.
import { afterEach, beforeEach, expect, vi } from 'vitest';
import type { URI } from 'vscode-uri';
import { activate } from '../../../extension/main';
import { UserError } from '../../../server/contract/user-error';
import { tasks } from '../../../server/lsp/tasks';
import { Store } from '../../../webview/store';
import { eventually } from '../../eventually';
import { freshWire, wire } from './fake-client';
import { commands, editor, events, freshEditor, Uri, WebviewPanel, workspace } from './fake-vscode';

vi.mock('vscode', () => import('./fake-vscode'));
vi.mock('../../../extension/language-client', () => import('./fake-client'));
vi.mock('../../../server/lsp/lane', () => ({
  Lane: class {
    start() {}
    async run(task: keyof typeof tasks, input: never, { table }: { table: never }) {
      try {
        return await tasks[task](input, { progress() {}, remember: (_, compute) => compute() }, table);
      } catch (error) {
        throw UserError.from(error) ?? error;
      }
    }
  },
}));

const copy = <T>(value: T): T => JSON.parse(JSON.stringify(value));

class Memento {
  private readonly values = new Map<string, unknown>();
  keys = () => [...this.values.keys()];
  get = (key: string, fallback?: unknown) => copy(this.values.get(key) ?? null) ?? fallback;
  update = async (key: string, value: unknown) =>
    value === undefined ? this.values.delete(key) : this.values.set(key, copy(value));
}

export const context = {
  extensionUri: Uri.file('/extension'),
  globalState: new Memento(),
  workspaceState: new Memento(),
  subscriptions: [] as { dispose(): void }[],
};

export const soon = <T>(check: () => T | Promise<T>) => eventually(check, 30, 10);

/** A panel as its user has it. Hiding it destroys the page, as the editor does. */
export class Page {
  store!: Store;
  private listening?: { dispose(): void };

  constructor(
    readonly panel: WebviewPanel,
    public saved?: Record<string, unknown>,
  ) {
    this.load();
  }

  private load() {
    const host = {
      postMessage: (message: unknown) => setTimeout(() => this.panel.fromPage.fire(copy(message))),
      getState: () => this.saved as never,
      setState: (state: object) => (this.saved = copy({ ...state })),
    };
    const store = new Store(host);
    this.store = store;
    this.listening = this.panel.toPage.event((message) => store.receive(copy(message) as never));
    store.send({ type: 'ready' });
  }

  hide() {
    this.listening?.dispose();
    this.panel.setVisible(false);
  }

  show() {
    this.panel.setVisible(true);
    this.load();
  }

  /** The jobs, once the messages under way have arrived and nothing runs. */
  async settled() {
    await new Promise((resolve) => setTimeout(resolve, 1));
    await soon(() => expect(this.store.context && this.store.settled).toBe(true));
    return this.store.jobs;
  }

  async series() {
    const { mixing } = await this.settled();
    expect(mixing.problem).toBeUndefined();
    return mixing.result!.series[0];
  }
}

export const run = (command: string, ...parameters: unknown[]) =>
  commands.executeCommand(`mixlens.${command}`, ...parameters);

/** As from the explorer. */
export async function open(uris: URI | URI[], command = 'estimate') {
  await run(command, [uris].flat()[0], [uris].flat());
  const page = new Page(editor.panels.at(-1)!);
  await page.settled();
  return page;
}

export async function hover(uri: URI, line: number, character: number) {
  const document = await workspace.openTextDocument(uri);
  return (await editor.hovers!.provideHover(document, { line, character }))?.contents.value;
}

export const renamed = (oldUri: URI, newUri: URI) => events.renamed.fire({ files: [{ oldUri, newUri }] });

/** A window that goes tells its panels nothing, so what they would forget on closing stays stored. */
function closeWindow() {
  const { workspaceState } = context;
  const kept = workspaceState.keys().map((key) => [key, workspaceState.get(key)]);
  for (const each of [...editor.panels, ...context.subscriptions.splice(0)]) each.dispose();
  for (const [key, value] of kept) void workspaceState.update(key, value);
  Object.assign(editor, freshEditor());
  Object.assign(wire, freshWire());
}

export function reload() {
  closeWindow();
  activate(context as never);
}

/** The editor restores a panel when it is first shown. */
export async function restore(saved?: Record<string, unknown>) {
  const panel = new WebviewPanel();
  await editor.serializer!.deserializeWebviewPanel(panel, saved);
  const page = new Page(panel, saved);
  await page.settled();
  return page;
}

beforeEach(() => {
  Object.assign(context, { globalState: new Memento(), workspaceState: new Memento() });
  activate(context as never);
});
afterEach(closeWindow);
