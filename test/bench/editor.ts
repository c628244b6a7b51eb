// npm run bench:editor: waits as a user sees them, in code-server and Chromium on this machine.
import { copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { median } from 'd3-array';
import { scratchFolder } from '../command-line';
import { stopwatchOf } from '../editor/stopwatch';
import { userOf } from '../editor/user';
import { startWorkbench } from '../editor/workbench';
import { eventually } from '../eventually';
import { startServer } from '../protocol/client';
import { hardware, table } from './print';
import { input } from './speed/inputs';

type User = ReturnType<typeof userOf>;
type Stopwatch = ReturnType<typeof stopwatchOf>;
/** Milliseconds by what was waited for. */
type Waits = Record<string, number>;

/** The sentence of a tab that has its answer. */
const ANSWER = '.result[aria-busy=false] .lead';

const ms = (time: number) => `${Math.round(time).toLocaleString('en')} ms`;

async function everyTab(user: User, { untilChanged }: Stopwatch): Promise<Waits> {
  return {
    'another column': await untilChanged(ANSWER, () => user.choose('Column', 'x3')),
    Blocks: await untilChanged('.strip', () => user.tab('Blocks')),
    'another δ': await untilChanged('.facts', () => user.type('δ', '0.001')),
    Intervals: await untilChanged(ANSWER, () => user.tab('Intervals')),
    Fit: await untilChanged(ANSWER, () => user.tab('Fit')),
    Data: await untilChanged(ANSWER, () => user.tab('Data')),
  };
}

async function forecast(user: User, { untilChanged }: Stopwatch): Promise<Waits> {
  return {
    Fit: await untilChanged(ANSWER, () => user.tab('Fit')),
    'forecast, 48 steps': await untilChanged(ANSWER, () => user.type('Forecast steps', '48')),
  };
}

async function allColumns(user: User, { untilChanged, untilShown }: Stopwatch): Promise<Waits> {
  const first = await untilChanged('.columns tbody tr', () => user.tab('Columns'));
  return {
    'Columns, the first': first,
    'Columns, all': first + (await untilShown('.result[aria-busy=false] .result .lead')),
  };
}

/** Each file is opened by a right-click, and is then worked on. A * in its name stands for each size. */
const SCENARIOS = [
  { title: 'Rows of 8 columns', file: 'log-*.csv', sizes: ['10k', '100k', '1m'], work: everyTab },
  { title: 'Rows of a seasonal series', file: 'hourly-*.csv', sizes: ['20k', '200k'], work: forecast },
  { title: 'Columns of 4,000 rows', file: 'columns-*.csv', sizes: ['20', '200'], work: allColumns },
  { title: 'Rows of 8 columns in Parquet', file: 'log-*.parquet', sizes: ['100k', '1m'] },
];
/** The editor asks for no hover in a file over 50 MiB. */
const HOVER_SIZES = ['10k', '100k'];

async function timed(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The server's answer, since the editor adds a delay of the user's choosing before it asks. */
async function hovers(size: string): Promise<Waits> {
  const path = input(`log-${size}.csv`);
  const server = await startServer();
  const untilEstimated = (character: number) =>
    timed(() => eventually(async () => /β\(1\)/.exec((await server.hover(path, 5, character))!)![0], 60, 10));
  const typical = async () => {
    const times = [];
    for (let k = 0; k < 21; k++) times.push(await timed(() => server.hover(path, 5, 5)));
    return median(times)!;
  };
  const waits = {
    'the first hover': await untilEstimated(5),
    'on another column': await untilEstimated(25),
    'on the same column': await typical(),
  };
  const slowFit = { options: { target: 'x0', lags: 30, model: 'kernel' } } as const;
  server.ask('fit', input('log-100k.csv'), slowFit).catch(() => {});
  await eventually(() => /Validating/.exec(server.progress.join())![0]);
  const duringFit = await typical();
  server.stop();
  return { ...waits, 'the same, during a fit': duringFit };
}

async function printBySize(title: string, sizes: string[], measure: (size: string) => Promise<Waits>) {
  const bySize: Waits[] = [];
  for (const size of sizes) bySize.push(await measure(size));
  const row = table(title, 'wait', ...sizes);
  for (const wait of Object.keys(bySize[0])) row(wait, ...bySize.map((waits) => ms(waits[wait])));
}

async function main() {
  const folder = scratchFolder('bench');
  const files = SCENARIOS.flatMap(({ file, sizes }) => sizes.map((size) => file.replace('*', size)));
  for (const file of ['log-1k.csv', ...files]) copyFileSync(input(file), join(folder, file));
  const workbench = await startWorkbench();
  const { page } = workbench;
  const user = userOf(page);
  const stopwatch = stopwatchOf(page);
  const firstChart = async (file: string) => {
    await user.closeAll();
    await user.rightClick(file);
    return stopwatch.untilShown('canvas[width]');
  };
  try {
    await workbench.open(folder);
    await user.palette('Developer: Show Running Extensions');
    const listed = page.locator('.monaco-list-row', { hasText: 'MixLens' });
    console.log(`${hardware()}\n${await listed.locator('.activation-time').innerText()}`);
    // The editor goes on starting for a while.
    await page.waitForTimeout(3000);
    console.log(`The very first chart, with the server to start: ${ms(await firstChart('log-1k.csv'))}`);
    for (const { title, file, sizes, work } of SCENARIOS)
      await printBySize(title, sizes, async (size) => ({
        'right-click to chart': await firstChart(file.replace('*', size)),
        ...(await work?.(user, stopwatch)),
      }));
  } finally {
    await workbench.stop();
    rmSync(folder, { recursive: true });
  }
  await printBySize('Hovers, in rows of 8 columns', HOVER_SIZES, hovers);
}

void main();
