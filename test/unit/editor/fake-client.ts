// The language client, with the server's own service behind it in this process.
import { type CancellationToken, Emitter } from 'vscode-jsonrpc';
import { UserError } from '../../../server/contract/user-error';
import { Service } from '../../../server/lsp/service';

export const TransportKind = {};
export const ErrorAction = {};
export const CloseAction = {};
export const RevealOutputChannelOn = {};
export class ProgressType {}

const copy = (value: unknown) => JSON.parse(JSON.stringify(value ?? null));

export const freshWire = () => ({
  requests: [] as { method: string; params: { source: { reading: object } } }[],
  /** While this is set, requests get no answer. */
  stalled: false,
  kill() {},
});
export const wire = freshWire();

export class LanguageClient {
  private readonly buffers = new Map<string, { getText(): string }>();
  private readonly changed = new Emitter<unknown>();
  private readonly service = new Service({
    get: (uri: string) => this.buffers.get(uri),
    onDidChangeContent: this.changed.event,
    onDidClose() {},
  } as never);
  private readonly lost: Promise<never>;

  constructor(
    _id: string,
    _name: string,
    _server: unknown,
    { errorHandler }: { errorHandler: { closed(): void } },
  ) {
    this.lost = new Promise((_, reject) => {
      wire.kill = () => {
        errorHandler.closed();
        reject({ code: -32097, message: 'The connection is gone.' });
      };
    });
  }

  async start() {}
  async stop() {}
  onProgress = () => ({ dispose() {} });

  sendNotification(
    _: string,
    { textDocument: { uri, text } }: { textDocument: { uri: string; text?: string } },
  ) {
    if (text === undefined) return this.buffers.delete(uri);
    this.buffers.set(uri, { getText: () => text });
    this.changed.fire({ document: { uri } });
  }

  async sendRequest(method: string, given: unknown, token?: CancellationToken) {
    const params = copy(given);
    wire.requests.push({ method, params });
    if (wire.stalled) return this.lost;
    if (method === 'textDocument/hover') return this.service.hover(params);
    const stop = new AbortController();
    token?.onCancellationRequested(() => stop.abort());
    try {
      const caller = { signal: stop.signal, onProgress() {} };
      return copy(await this.service.answer(method.replace('mixlens/', '') as never, params, caller));
    } catch (error) {
      throw Object.assign(error as Error, { data: UserError.from(error)?.toProblem() });
    }
  }
}
