// npm run bench:editor: waits as a user sees them, in code-server and Chromium on this machine.
import { copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { median } from 'd3-array';
import { scratchFolder } from '../command-line';
import { userOf } from '../editor/user';
import { startWorkbench } from '../editor/workbench';
import { eventually } from '../eventually';
import { startServer } from '../protocol/client';
import { hardware, table } from './print';
import { input } from './speed/inputs';

const FILES = {
  '1,000 × 8': 'log-1k.csv',
  '100,000 × 8': 'log-100k.csv',
  '1M × 8': 'log-1m.csv',
  '2,000 × 500': 'wide.csv',
};

async function timed(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
const ms = (time?: number) => `${Math.round(time!).toLocaleString('en')} ms`;

/** The server's answer, since the editor adds a delay of the user's choosing before it asks. */
async function warmHovers(file: string) {
  const server = await startServer();
  const hover = () => server.hover(input(file), 5, 12);
  const typical = async () => {
    const times = [];
    for (let k = 0; k < 21; k++) times.push(await timed(hover));
    return ms(median(times));
  };
  await eventually(async () => /β\(1\)/.exec((await hover())!)![0]);
  const idle = await typical();
  server
    .ask('fit', input('log-100k.csv'), { options: { target: 'x0', lags: 30, model: 'kernel' } })
    .catch(() => {});
  await eventually(() => /Validating/.exec(server.progress.join())![0]);
  const busy = await typical();
  server.stop();
  return [idle, busy];
}

async function main() {
  const folder = scratchFolder('bench');
  for (const file of [...Object.values(FILES), 'hourly-20k.csv', 'columns-200.csv'])
    copyFileSync(input(file), join(folder, file));
  const workbench = await startWorkbench();
  const user = userOf(workbench.page);
  const { panel } = user;
  const soon = (check: () => Promise<unknown>) =>
    eventually(async () => (await check()) || Promise.reject(new Error('Not yet.')), 120, 5);
  const textOf = (selector: string) =>
    panel.locator('main').evaluate((main, inner) => main.querySelector(inner)?.textContent, selector);
  const changeOf = async (selector: string, act: () => Promise<unknown>) => {
    const before = await textOf(selector);
    await act();
    return timed(() => soon(async () => (await textOf(selector)) !== before));
  };
  const firstChart = async (file: string) => {
    const item = await user.menuItem(file, 'Estimate β-mixing');
    await item.click();
    return timed(() =>
      soon(() =>
        panel
          .locator('canvas')
          .count()
          .catch(() => 0),
      ),
    );
  };
  try {
    await workbench.open(folder);
    await user.palette('Developer: Show Running Extensions');
    const activation = await workbench.page
      .locator('.monaco-list-row', { hasText: 'MixLens' })
      .locator('.activation-time')
      .innerText();
    await user.closeAll();
    await workbench.page.waitForTimeout(3000);
    console.log(
      `${hardware()}\n${activation}\nThe very first chart, with the server to start: ${ms(await firstChart('log-1k.csv'))}`,
    );
    await user.closeAll();
    console.log(`A seasonal series of 20,000 rows: ${ms(await firstChart('hourly-20k.csv'))}`);
    await user.closeAll();
    await firstChart('columns-200.csv');
    await user.tab('Columns');
    const listed = (count: number) => soon(async () => (await panel.locator('tbody tr').count()) >= count);
    const [first, rest] = [await timed(() => listed(1)), await timed(() => listed(200))];
    console.log(`200 columns of 4,000 rows: the first after ${ms(first)}, all after ${ms(first + rest)}`);
    await user.closeAll();
    const row = table(
      'In the editor',
      'rows × columns',
      'right-click to chart',
      'column switch',
      'change of δ',
      'warm hover',
      'during a fit',
    );
    for (const [size, file] of Object.entries(FILES)) {
      // A new copy is not in the server's cache.
      copyFileSync(input(file), join(folder, file));
      const first = await firstChart(file);
      const pickFromMany = async () =>
        (await user.openList('Column')).getByText('x3', { exact: true }).click();
      const column = await changeOf('.lead', () =>
        file === 'wide.csv' ? pickFromMany() : user.choose('Column', 'x3'),
      );
      await user.tab('Blocks');
      await user.lead(/./);
      const delta = await changeOf('.facts', () => user.type('δ', '0.001'));
      await user.closeAll();
      row(size, ms(first), ms(column), ms(delta), ...(await warmHovers(file)));
    }
  } finally {
    await workbench.stop();
    rmSync(folder, { recursive: true });
  }
}

void main();
