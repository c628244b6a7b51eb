// One editor with the .vsix installed, which all the tests drive with mouse and keyboard.
import assert from 'node:assert/strict';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../../command-line';
import { eventually } from '../../eventually';
import { userOf } from '../user';
import { startWorkbench, type Workbench } from '../workbench';
import { writeFiles } from './files';
import { CURVE, pixelsOf } from './probes';

const folder = scratchFolder('ui');
export const path = (name: string) => join(folder, name);
export let workbench: Workbench;
export let user: ReturnType<typeof userOf>;

/** Each tab's sentence for sensor.csv. */
export const TABS = {
  Mixing: /Forgets/,
  Blocks: /Forgets/,
  Intervals: /The mean is/,
  Fit: /held-out error/,
  Columns: /^A gap/,
  Data: /5,000 rows/,
};

export const expectDrawn = (colour = CURVE.dark) =>
  eventually(async () => assert.ok((await pixelsOf(user.panel, colour)) > 200));

before(async () => {
  writeFiles(folder);
  workbench = await startWorkbench();
  user = userOf(workbench.page);
  await workbench.open(folder);
});
afterEach(async function () {
  if (this.currentTest?.state === 'failed') {
    mkdirSync('.cache', { recursive: true });
    await workbench.page.screenshot({
      path: join('.cache', `failed ${this.currentTest.title.replace(/\W+/g, ' ')}.png`),
    });
  }
  await user.closeAll();
  await workbench.page.setViewportSize({ width: 1400, height: 900 });
});
after(async () => {
  await workbench?.stop();
  rmSync(folder, { recursive: true, force: true });
});
