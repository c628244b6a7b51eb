import {
  type CancellationToken,
  createConnection,
  LSPErrorCodes,
  ProgressType,
  ResponseError,
  TextDocuments,
  TextDocumentSyncKind,
} from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { name, version } from '../../package.json';
import { analysisNames } from '../contract/analyses';
import type { ParamsOf, Progress, RequestName } from '../contract/protocol';
import { UserError } from '../contract/user-error';
import { Service } from './service';

const connection = createConnection();
const buffers = new TextDocuments(TextDocument);
const service = new Service(buffers);
const progressType = new ProgressType<Progress>();

async function answer(
  request: RequestName,
  params: ParamsOf<RequestName>,
  token: CancellationToken,
): Promise<unknown> {
  const stop = new AbortController();
  if (token.isCancellationRequested) stop.abort();
  token.onCancellationRequested(() => stop.abort());
  const onProgress = (progress: Progress): void => {
    if (params.progressToken) void connection.sendProgress(progressType, params.progressToken, progress);
  };
  try {
    return await service.answer(request, params, { signal: stop.signal, onProgress });
  } catch (error) {
    if (stop.signal.aborted) return new ResponseError(LSPErrorCodes.RequestCancelled, 'Cancelled.');
    if (error instanceof UserError)
      return new ResponseError(LSPErrorCodes.RequestFailed, error.message, error.toProblem());
    connection.console.error((error as Error).stack ?? String(error));
    throw error;
  }
}

connection.onInitialize(() => ({
  capabilities: { textDocumentSync: TextDocumentSyncKind.Incremental, hoverProvider: true },
  serverInfo: { name, version },
}));

const requests: RequestName[] = [
  ...analysisNames,
  'dependenceMap',
  'overview',
  'columnAt',
  'export',
  'saveChart',
];
for (const request of requests) {
  connection.onRequest(`mixlens/${request}`, (params: ParamsOf<RequestName>, token) =>
    answer(request, params, token),
  );
}

// A file that cannot be read has no hover; the panel is where its message belongs.
connection.onHover((params) =>
  service.hover(params).catch((error: Error) => {
    if (!(error instanceof UserError)) connection.console.error(error.stack ?? error.message);
    return null;
  }),
);

buffers.listen(connection);
connection.listen();
