import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { range } from 'd3-array';
import { afterAll, afterEach, beforeEach, describe, expect, it } from 'vitest';
import { CancellationTokenSource } from 'vscode-jsonrpc/node';
import { reportOf, scratchFolder } from '../command-line';
import { eventually } from '../eventually';
import { cpuTicks, residentMegabytes } from '../processes';
import { autoregression, simulate } from '../simulate/processes';
import { csvOf } from '../tables';
import { type Client, startServer } from './client';

const folder = scratchFolder('protocol');
const file = (name: string, text: string) => (writeFileSync(join(folder, name), text), join(folder, name));
const ar = (n: number, seed = 1) =>
  simulate(autoregression(0.8), n, seed).map((x) => Math.round(1000 * x) / 1000);
const small = file('small #1 é.csv', csvOf({ x: ar(2000), y: ar(2000, 2) }));
const large = file(
  'large.csv',
  csvOf(Object.fromEntries([...'xyzuvw'].map((name, seed) => [name, ar(600_000, seed)]))),
);
const SLOW_FIT = { options: { target: 'y', lags: 30, model: 'kernel' } } as const;
const CANCELLED = { code: -32800 };
const onLinux = it.runIf(process.platform === 'linux');

let server: Client;
beforeEach(async () => void (server = await startServer()));
afterEach(() => server.stop());
afterAll(() => rmSync(folder, { recursive: true }));
const expectWorking = async () =>
  expect((await server.ask('mixing', small, { options: {} })).series[0].verdict).toBe('mixing');
const reaches = (stage: RegExp) => eventually(() => expect(server.progress.join('\n')).toMatch(stage));

describe('over LSP', () => {
  it("gives the command line's report", async () => {
    expect(server.capabilities).toMatchObject({ hoverProvider: true });
    expect({ formatVersion: 1, ...(await server.ask('mixing', small, { options: {} })) }).toEqual(
      reportOf('mixing', small),
    );
  });

  it('reads an open buffer in place of its file, until it is closed', async () => {
    const textDocument = { uri: server.uriOf(small), languageId: 'csv', version: 1, text: 'z\n1\n2\n' };
    const rows = async () => (await server.ask('inspect', small, {})).rows;
    await server.connection.sendNotification('textDocument/didOpen', { textDocument });
    expect(await rows()).toBe(2);
    await server.connection.sendNotification('textDocument/didChange', {
      textDocument: { ...textDocument, version: 2 },
      contentChanges: [{ text: 'z\n1\n2\n3\n' }],
    });
    expect(await rows()).toBe(3);
    await server.connection.sendNotification('textDocument/didClose', { textDocument });
    expect(await rows()).toBe(2000);
  });

  it('reads a file again once it has changed', async () => {
    for (const last of [3, 9])
      expect((await server.ask('inspect', file('changing.csv', `z\n0\n${last}\n`), {})).columns[0].max).toBe(
        last,
      );
  });

  it('answers bad input with its cause', async () => {
    await expect(server.ask('mixing', file('empty.csv', ''), { options: {} })).rejects.toMatchObject({
      code: -32803,
      message: 'empty.csv is empty.',
    });
    await expect(server.ask('mixing', small, { options: { window: 50 } })).rejects.toThrow(/from 1 to 32/);
    await expectWorking();
  });

  it('keeps a name inside a code span in a hover', async () => {
    const hover = await server.hover(file('name.csv', '`[a](command:x)`\n1\n2\n'), 0, 2);
    expect(hover).toMatch(/^`` `\[a\]\(command:x\)` `` · number/);
  });

  it('lists the columns as they finish, with the figures of the command line, whatever table came between', async () => {
    const columns = range(40).map((j) => [`c${j}`, ar(500, j)]);
    const wide = file('wide.csv', csvOf(Object.fromEntries(columns)));
    const listing = server.ask('overview', wide, { options: {} });
    await expectWorking();
    const overview = await listing;
    const { series } = reportOf('columns', wide);
    expect(overview).toEqual({ columns: expect.arrayContaining(series), failed: [], total: 40 });
    expect(overview.columns).toHaveLength(40);
    expect(server.partials[0].columns.length).toBeLessThan(40);
  });

  it('hovers and estimates while a fit runs', async () => {
    let fitted = false;
    server.ask('fit', large, SLOW_FIT).then(
      () => (fitted = true),
      () => {},
    );
    await reaches(/Validating/);
    await eventually(async () => expect(await server.hover(small, 0, 2)).toMatch(/` y `[^]*β\(1\)/));
    await expectWorking();
    expect(fitted).toBe(false);
  });

  it('ends when its client goes', async () => {
    server.ask('fit', large, SLOW_FIT).catch(() => {});
    await reaches(/Validating/);
    server.child.stdin.end();
    expect(await once(server.child, 'exit')).toEqual([1, null]);
  });
});

describe('faults', () => {
  onLinux.each([/Reading/, /Estimating/, /Validating the kernel/])(
    'cancelling at %s frees the processor',
    async (stage) => {
      const stop = new CancellationTokenSource();
      const fit = server.ask('fit', large, SLOW_FIT, stop.token);
      await reaches(stage);
      stop.cancel();
      await expect(fit).rejects.toMatchObject(CANCELLED);
      await delay(1000);
      const before = cpuTicks(server.child.pid!);
      await delay(1000);
      expect(cpuTicks(server.child.pid!) - before).toBeLessThan(15);
      await expectWorking();
    },
  );

  it('100 rapid changes end on the last one', async () => {
    let stop = new CancellationTokenSource();
    const answers = range(1, 101).map((horizon) => {
      stop.cancel();
      stop = new CancellationTokenSource();
      return server.ask(
        'mixing',
        large,
        { options: { horizon, columns: [horizon % 2 ? 'x' : 'y'] } },
        stop.token,
      );
    });
    const settled = await Promise.allSettled(answers);
    const [{ column, blocks }] = (await answers[99]).series;
    expect([column, blocks!.cvGap - blocks!.thinning]).toEqual(['y', 99]);
    expect(settled[50]).toMatchObject({ reason: CANCELLED });
  });

  it('a worker that runs out of memory gives a message', async () => {
    server.stop();
    server = await startServer(['--max-old-space-size=60']);
    const bulky = file('bulky.json', `{"rows": [${'{"a":[1.5]},'.repeat(1_500_000)}{}]}`);
    await expect(server.ask('inspect', bulky, {})).rejects.toThrow(/not enough memory/);
    await expectWorking();
  });

  it('a worker that dies gives a message', async () => {
    server.stop();
    const saboteur = file(
      'exit.cjs',
      "const { parentPort } = require('node:worker_threads');\nconst on = parentPort?.on;\nif (on) parentPort.on = (name, listener) => on.call(parentPort, name, (message) => (message.input.questions?.[0]?.analysis === 'fit' ? process.exit(1) : listener(message)));",
    );
    server = await startServer(['--require', saboteur]);
    await expect(server.ask('fit', small, { options: {} })).rejects.toThrow(/stopped unexpectedly/);
    await expectWorking();
  });

  onLinux('memory levels off over 200 files', async () => {
    const text = csvOf(Object.fromEntries(range(10).map((j) => [`c${j}`, ar(20_000, j)])));
    const resident = [];
    for (const k of range(200)) {
      const path = file(`${k}.csv`, text);
      await server.ask('inspect', path, {});
      if (k % 10 === 0) await server.ask('mixing', path, { options: {} });
      rmSync(path);
      resident.push(residentMegabytes(server.child.pid!));
    }
    // Keeping the second hundred tables would take 170 MB.
    expect(Math.max(...resident.slice(100)) - Math.max(...resident.slice(0, 100))).toBeLessThan(70);
  });
});
