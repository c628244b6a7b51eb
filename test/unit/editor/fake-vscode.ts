// As much of the editor's API as the extension uses. `editor` holds what a user would see, and what they answer.
import * as fs from 'node:fs';
import { CancellationTokenSource, Emitter } from 'vscode-jsonrpc';
import { URI, Utils } from 'vscode-uri';

export { CancellationTokenSource, Emitter as EventEmitter };
export const Uri = Object.assign(URI, { joinPath: Utils.joinPath });
export const ViewColumn = { Beside: -2, One: 1, Two: 2 };
export const DiagnosticSeverity = { Error: 0, Information: 2 };
export const ProgressLocation = { Notification: 15 };
export const Disposable = {
  from: (...all: { dispose(): unknown }[]) => ({ dispose: () => all.forEach((each) => each.dispose()) }),
};

export class Range {
  constructor(readonly line: number) {}
}
export class Diagnostic {
  constructor(
    readonly range: Range,
    readonly message: string,
  ) {}
}
export class MarkdownString {
  constructor(readonly value: string) {}
}
export class Hover {
  constructor(readonly contents: MarkdownString) {}
}
export class TabInputText {
  constructor(readonly uri: URI) {}
}
export class TabInputCustom extends TabInputText {}

export class TextDocument {
  version = 1;
  encoding = 'utf8';
  constructor(
    readonly uri: URI,
    private text: string,
    public isDirty = false,
  ) {}
  getText = () => this.text;
  positionAt = () => 0;
  getWordRangeAtPosition = () => undefined;
  lineAt = (line: number) => ({ text: this.text.split('\n')[line] });

  edit(text: string) {
    Object.assign(this, { text, isDirty: true, version: this.version + 1 });
    events.changed.fire({ document: this, contentChanges: [text] });
  }
}

export class WebviewPanel {
  title = '';
  visible = true;
  active = true;
  readonly toPage = new Emitter<unknown>();
  readonly fromPage = new Emitter<unknown>();
  private readonly viewState = new Emitter<void>();
  private readonly disposed = new Emitter<void>();
  readonly onDidChangeViewState = this.viewState.event;
  readonly onDidDispose = this.disposed.event;
  readonly webview = {
    asWebviewUri: (uri: URI) => uri,
    onDidReceiveMessage: this.fromPage.event,
    postMessage: (message: unknown) => this.visible && this.toPage.fire(message),
  };

  constructor(readonly viewColumn = ViewColumn.Two) {
    editor.panels.push(this);
  }

  setVisible(visible: boolean) {
    this.visible = this.active = visible;
    this.viewState.fire();
  }
  reveal = () => this.setVisible(true);
  dispose = () => this.disposed.fire();
}

export const events = {
  changed: new Emitter<unknown>(),
  closed: new Emitter<TextDocument>(),
  saved: new Emitter<TextDocument>(),
  renamed: new Emitter<{ files: { oldUri: URI; newUri: URI }[] }>(),
  configured: new Emitter<unknown>(),
};

type Answer = (...asked: never[]) => unknown;

export const freshEditor = () => ({
  panels: [] as WebviewPanel[],
  documents: [] as TextDocument[],
  folders: undefined as { uri: URI }[] | undefined,
  activeTab: undefined as { input?: unknown } | undefined,
  textEditor: undefined as object | undefined,
  shown: [] as { uri: URI; viewColumn: number }[],
  settings: { delta: 0.05, horizon: 0, method: 'auto', 'hover.enabled': true } as Record<string, unknown>,
  messages: [] as string[],
  problems: new Map<string, Diagnostic[]>(),
  commands: new Map<string, (...parameters: unknown[]) => unknown>(),
  answers: {} as Partial<Record<'save' | 'open' | 'pick' | 'message', Answer>>,
  serializer: undefined as
    { deserializeWebviewPanel(panel: WebviewPanel, state: unknown): Promise<void> } | undefined,
  hovers: undefined as { provideHover(...parameters: unknown[]): Promise<Hover | null> } | undefined,
});
export const editor = freshEditor();

const lasting = { dispose() {} };
const registering = (key: 'serializer' | 'hovers') => (_: unknown, provider: never) => {
  editor[key] = provider;
  return lasting;
};
const asking =
  (key: keyof typeof editor.answers) =>
  async (...asked: never[]) =>
    editor.answers[key]?.(...asked);
const telling = (message: never) => {
  editor.messages.push(message);
  return asking('message')(message);
};

export const commands = {
  registerCommand(id: string, run: () => unknown) {
    editor.commands.set(id, run);
    return lasting;
  },
  executeCommand: async (id: string, ...parameters: unknown[]) => editor.commands.get(id)!(...parameters),
};

export const languages = {
  registerHoverProvider: registering('hovers'),
  createDiagnosticCollection: () => ({
    ...lasting,
    set: (uri: URI, diagnostics: Diagnostic[]) => editor.problems.set(String(uri), diagnostics),
    delete: (uri: URI) => editor.problems.delete(String(uri)),
  }),
};

export const workspace = {
  get textDocuments() {
    return editor.documents;
  },
  get workspaceFolders() {
    return editor.folders;
  },
  fs: {
    stat: async (uri: URI) => fs.statSync(uri.fsPath),
    readDirectory: async (uri: URI) => fs.readdirSync(uri.fsPath).map((name) => [name]),
  },
  async openTextDocument(uri: URI) {
    const open = editor.documents.find((document) => String(document.uri) === String(uri));
    if (!open) editor.documents.push(new TextDocument(uri, fs.readFileSync(uri.fsPath, 'utf8')));
    return open ?? editor.documents.at(-1)!;
  },
  asRelativePath: Utils.basename,
  getConfiguration: () => ({ get: (key: string, fallback?: unknown) => editor.settings[key] ?? fallback }),
  onDidChangeTextDocument: events.changed.event,
  onDidCloseTextDocument: events.closed.event,
  onDidSaveTextDocument: events.saved.event,
  onDidRenameFiles: events.renamed.event,
  onDidChangeConfiguration: events.configured.event,
};

export const window = {
  get activeTextEditor() {
    return editor.textEditor;
  },
  get tabGroups() {
    return { activeTabGroup: { activeTab: editor.activeTab } };
  },
  createOutputChannel: () => ({ ...lasting, info() {} }),
  createWebviewPanel: (_type: string, _title: string, column: number) => new WebviewPanel(column),
  registerWebviewPanelSerializer: registering('serializer'),
  async showTextDocument(uri: URI, { viewColumn }: { viewColumn: number }) {
    editor.shown.push({ uri, viewColumn });
    return { viewColumn: Math.abs(viewColumn) };
  },
  showSaveDialog: asking('save'),
  showOpenDialog: asking('open'),
  showQuickPick: asking('pick'),
  showInformationMessage: telling,
  showErrorMessage: telling,
  withProgress: (_: unknown, work: (progress: null, token: unknown) => unknown) =>
    work(null, new CancellationTokenSource().token),
};
