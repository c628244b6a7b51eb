// Regenerates docs/images from the installed .vsix. Needs code-server and chromium on PATH.
import { cpSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../test/command-line';
import { userOf } from '../test/editor/user';
import { startWorkbench } from '../test/editor/workbench';
import { eventually } from '../test/eventually';

async function main() {
  const scratch = scratchFolder('screenshots');
  const folder = join(scratch, 'samples');
  const images = join('docs', 'images');
  cpSync('samples', folder, { recursive: true, filter: (path) => !path.endsWith('index.json') });
  mkdirSync(images, { recursive: true });
  const workbench = await startWorkbench({ width: 1500, height: 860 });
  const { page } = workbench;
  const user = userOf(page);
  const shoot = async (name: string, whole = false) => {
    await page.waitForTimeout(800);
    await (whole ? page : page.locator('.editor-group-container').last()).screenshot({
      path: join(images, `${name}.png`),
    });
  };
  try {
    await workbench.open(folder);
    await user.file('load.csv').dblclick();
    await user.rightClick('load.csv');
    await user.lead(/What remains/);
    await user.palette('View: Toggle Primary Side Bar Visibility');
    await eventually(async () =>
      (await user.hover(1, 'demand')).getByText('β(1)').waitFor({ timeout: 2000 }),
    );
    await shoot('mixing', true);
    await page.mouse.move(5, 5);
    await user.palette('View: Toggle Primary Side Bar Visibility');
    await user.theme('Light Modern');
    await user.tab('Fit');
    await user.type('Forecast steps', '168');
    await user.lead(/The forecast for/);
    await shoot('forecast');
    await user.closeAll();
    await user.file('sensor.csv').dblclick();
    await user.rightClick('sensor.csv');
    const leads = { Blocks: /Forgets/, Intervals: /The mean is/, Columns: /^A gap/, Data: /rows/ };
    for (const [tab, lead] of Object.entries(leads)) {
      await user.tab(tab);
      await user.lead(lead);
      await shoot(tab.toLowerCase());
    }
    await user.tab('Fit');
    await user.choose('Target', 'power');
    await user.lead(/predicts power/);
    await shoot('fit');
  } finally {
    await workbench.stop();
    rmSync(scratch, { recursive: true });
  }
}

void main();
