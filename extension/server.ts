import * as vscode from 'vscode';
import type { Hover, LanguageClient } from 'vscode-languageclient/node';
import { filesIn } from '../server/contract/analyses';
import { isBinaryFile } from '../server/contract/data-files';
import {
  type HoverExtras,
  type ParamsOf,
  type Progress,
  type RequestName,
  type ResultOf,
  questionsIn,
} from '../server/contract/protocol';
import { openDocumentAt } from './documents';

interface Connection {
  client: LanguageClient;
  library: typeof import('./language-client.js');
}

/** The language server, started when it is first needed. */
export class Server {
  private started?: Promise<Connection>;
  /** The unsaved buffers that the server holds. A reopened document counts its versions anew. */
  private readonly sent = new Map<string, { document: vscode.TextDocument; version: number }>();
  private requests = 0;
  private channel?: vscode.LogOutputChannel;

  constructor(private readonly module: string) {}

  /** Made when first needed, so that a window with no data files lists no channel. */
  get log(): vscode.LogOutputChannel {
    this.channel ??= vscode.window.createOutputChannel('MixLens', { log: true });
    return this.channel;
  }

  dispose(): void {
    this.channel?.dispose();
  }

  get running(): boolean {
    return this.started !== undefined;
  }

  /** Starts the server ahead of a request. That request reports a failure. */
  warmUp(): void {
    this.started ??= this.start();
  }

  private start(): Promise<Connection> {
    const starting: Promise<Connection> = (async () => {
      const library = await import('./language-client.js');
      const { LanguageClient, TransportKind, ErrorAction, CloseAction, RevealOutputChannelOn } = library;
      // With no document selector the client sends no text by itself. After a crash, the next request starts afresh.
      const client = new LanguageClient(
        'mixlens',
        'MixLens',
        { module: this.module, transport: TransportKind.ipc },
        {
          outputChannel: this.log,
          revealOutputChannelOn: RevealOutputChannelOn.Never,
          errorHandler: {
            error: () => ({ action: ErrorAction.Continue, handled: true }),
            closed: () => {
              if (this.started === starting) this.forget();
              return { action: CloseAction.DoNotRestart, handled: true };
            },
          },
        },
      );
      await client.start();
      this.log.info('The server has started.');
      return { client, library };
    })();
    starting.catch(() => this.forget());
    return starting;
  }

  private forget(): void {
    this.started = undefined;
    this.sent.clear();
  }

  /** A running server that knows these files as the editor shows them. */
  private async connect(files: string[]): Promise<Connection> {
    this.started ??= this.start();
    const connection = await this.started;
    const uris = files.filter((uri) => !isBinaryFile(vscode.Uri.parse(uri).path));
    // The editor closes documents that no tab shows, and only it can read one that is not a plain file.
    await Promise.allSettled(
      uris
        .filter((uri) => !/^(?:file|untitled):/.test(uri))
        .map((uri) => vscode.workspace.openTextDocument(vscode.Uri.parse(uri))),
    );
    this.sendBuffers(connection.client, uris);
    return connection;
  }

  /** The server reads from disk, so it gets text only for buffers that differ from their file or have none. */
  private sendBuffers(client: LanguageClient, wanted: string[]): void {
    for (const uri of new Set([...wanted, ...this.sent.keys()])) {
      const document = openDocumentAt(uri);
      const unsaved = document && (document.isDirty || document.uri.scheme !== 'file');
      const held = this.sent.get(uri);
      const upToDate = held?.document === document && held?.version === document?.version;
      if (unsaved && (upToDate || !wanted.includes(uri))) continue;
      if (held) void client.sendNotification('textDocument/didClose', { textDocument: { uri } });
      this.sent.delete(uri);
      if (!unsaved) continue;
      const { languageId, version } = document;
      this.sent.set(uri, { document, version });
      void client.sendNotification('textDocument/didOpen', {
        textDocument: { uri, languageId, version, text: document.getText() },
      });
    }
  }

  async request<N extends RequestName>(
    name: N,
    params: ParamsOf<N>,
    token = new vscode.CancellationTokenSource().token,
    onProgress: (progress: Progress) => void = () => {},
  ): Promise<ResultOf<N>> {
    const others = questionsIn(name, params).flatMap(filesIn);
    const { client, library } = await this.connect([...params.source.uris, ...others]);
    const progressToken = `mixlens-${++this.requests}`;
    const listening = client.onProgress(new library.ProgressType<Progress>(), progressToken, onProgress);
    try {
      return await client.sendRequest<ResultOf<N>>(`mixlens/${name}`, { ...params, progressToken }, token);
    } finally {
      listening.dispose();
    }
  }

  async hover(
    uri: string,
    { line, character }: vscode.Position,
    extras: HoverExtras,
    token: vscode.CancellationToken,
  ): Promise<Hover | null> {
    const { client } = await this.connect([uri]);
    return client.sendRequest(
      'textDocument/hover',
      { textDocument: { uri }, position: { line, character }, ...extras },
      token,
    );
  }

  async stop(): Promise<void> {
    const { started } = this;
    this.forget();
    await started?.then(({ client }) => client.stop()).catch((error: Error) => this.log.warn(error.message));
  }
}
