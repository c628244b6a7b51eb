import { spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { CancellationToken, createMessageConnection } from 'vscode-jsonrpc/node';
import type { RequestName, Requests, ResultOf } from '../../server/contract/protocol';
import type { Overview } from '../../server/contract/reports/columns';

/** The built server in a process of its own, spoken to over standard input and output. */
export async function startServer(nodeFlags: string[] = []) {
  const child = spawn(process.execPath, [...nodeFlags, resolve('dist', 'server.js'), '--stdio'], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const connection = createMessageConnection(child.stdout, child.stdin);
  const progress: string[] = [];
  const partials: Overview[] = [];
  connection.onUnhandledProgress(({ value: { message, partial } }) => {
    progress.push(message);
    if (partial) partials.push(partial);
  });
  connection.listen();
  const { capabilities } = await connection.sendRequest<{ capabilities: object }>('initialize', {
    processId: process.pid,
    rootUri: null,
    capabilities: {},
  });
  await connection.sendNotification('initialized', {});
  const uriOf = (path: string) => pathToFileURL(path).href;
  return {
    child,
    connection,
    capabilities,
    progress,
    partials,
    uriOf,
    ask: <N extends RequestName>(
      name: N,
      path: string,
      params: Requests[N]['params'],
      token = CancellationToken.None,
    ) =>
      connection.sendRequest<ResultOf<N>>(
        `mixlens/${name}`,
        { ...params, source: { uris: [uriOf(path)], reading: {} }, progressToken: 'work' },
        token,
      ),
    hover: async (path: string, line: number, character: number) =>
      (
        await connection.sendRequest<{ contents: { value: string } } | null>('textDocument/hover', {
          textDocument: { uri: uriOf(path) },
          position: { line, character },
        })
      )?.contents.value,
    stop() {
      connection.dispose();
      child.kill();
    },
  };
}

export type Client = Awaited<ReturnType<typeof startServer>>;
