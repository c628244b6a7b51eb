// The installed .vsix, driven with mouse and keyboard.
import assert from 'node:assert/strict';
import { appendFileSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../command-line';
import { eventually } from '../eventually';
import { processesUnder, isRunning } from '../processes';
import { csvOf } from '../tables';
import { CURVE, pixelsOf, seriousFindings } from './panel-probes';
import { ar, HOSTILE, writeFiles } from './ui-files';
import { userOf } from './user';
import { startWorkbench, type Workbench } from './workbench';

const folder = scratchFolder('ui');
const path = (name: string) => join(folder, name);
const TABS = {
  Mixing: /Forgets/,
  Blocks: /Forgets/,
  Fit: /held-out error/,
  Columns: /^A gap/,
  Data: /5,000 rows/,
};
let workbench: Workbench;
let user: ReturnType<typeof userOf>;

const expectDrawn = (colour = CURVE.dark) =>
  eventually(async () => assert.ok((await pixelsOf(user.panel, colour)) > 200));

const clipboard = () => workbench.page.evaluate(() => navigator.clipboard.readText());

describe('the installed extension', () => {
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
  });
  after(async () => {
    await workbench?.stop();
    rmSync(folder, { recursive: true, force: true });
  });

  it('answers a right-click with a sentence, block sizes and a chart', async () => {
    await user.rightClick('sensor.csv');
    await user.lead(/Forgets its past in about \d+ rows \(\d+ hours\)/);
    // An AR 0.9 has β ≈ 0.9ᵃ/π, which reaches 0.01 at lag 33.
    const thinning = await user.fact('Thin every');
    assert.ok(thinning > 26 && thinning < 42, String(thinning));
    assert.equal(await user.fact('CV gap'), thinning - 1);
    await expectDrawn();
    await user.panel.getByRole('img', { name: /Heat map/ }).waitFor();
    await user.choose('Column', 'humidity');
    await user.lead(/about [4-7] rows/);
  });

  it('zooms, resets, and shows a log axis and a table', async () => {
    await user.rightClick('sensor.csv');
    await expectDrawn();
    const picture = () =>
      user.panel
        .locator('canvas')
        .first()
        .evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
    const pixels = await pixelsOf(user.panel, CURVE.dark);
    for (const [change, undo] of [
      ['Zoom', 'Reset'],
      ['Log axis', 'Linear axis'],
    ]) {
      const before = await picture();
      await user.press(change);
      await eventually(async () => assert.notEqual(await picture(), before));
      await user.press(undo);
      await eventually(
        async () => assert.ok(Math.abs((await pixelsOf(user.panel, CURVE.dark)) / pixels - 1) < 0.05),
        10,
      );
    }
    await user.press('Table');
    assert.match(
      await user.panel.getByRole('region', { name: 'β by lag: values' }).innerText(),
      /1 row \(1 hour\)\s+0\.[45]\d/,
    );
  });

  it('cures a price with one click, and copies the block length as code', async () => {
    await user.rightClick('prices.csv');
    await user.lead(/Not stationary/);
    await user.press('Log return');
    await user.lead(/Forgets/);
    await user.panel.getByText('autocorrelation misses').waitFor();
    const length = await user.fact('Stationary bootstrap');
    await user.press('Copy as code…');
    await user.pick('arch');
    await eventually(async () => assert.ok((await clipboard()).includes(`StationaryBootstrap(${length}, `)));
  });

  it('follows δ and the horizon on the Blocks tab, reached from the palette', async () => {
    await user.file('sensor.csv').click();
    await user.palette('MixLens: Suggest block sizes');
    await user.lead(/Forgets/);
    const size = async (label: string) =>
      Number.parseInt(
        (await user.panel.locator('.sizes dt', { hasText: label }).locator('b').innerText()).replace(',', ''),
      );
    const [block, gap] = [await size('Independent block'), await size('CV gap')];
    await user.type('δ', '0.001');
    await user.type('Label horizon', '1,200');
    await eventually(async () => assert.equal(await size('CV gap'), gap + 1200));
    assert.ok((await size('Independent block')) > block + 20);
    assert.equal(await user.panel.locator('svg.strip').count(), 2);
  });

  it('shows statistics in a hover, whose link opens the column', async () => {
    await user.file('sensor.csv').click();
    const hover = await eventually(async () => {
      const shown = await user.hover(1, 'humidity');
      assert.match(
        await shown.innerText(),
        /5,000 values, 0 missing[^]*mean 4[78]\.\d+[^]*mixing[^]*β\(1\) = 0\.1\d\s+independent block/,
      );
      return shown;
    });
    await hover.getByText('Block sizes').click();
    await user.lead(/about [4-7] rows/);
    await user.panel.getByText('Cross-validation folds').waitFor();
  });

  it('fits from the menu, forecasts, and predicts another file', async () => {
    await user.rightClick('sensor.csv', 'Fit regularized least squares');
    await user.lead(/predicts temperature/);
    await user.type('Horizon', '6');
    await user.lead(/forecasts temperature 6 rows \(6 hours\) ahead/);
    assert.ok((await user.fact('Gap')) > 30);
    assert.equal(await user.panel.locator('canvas').count(), 8);
    await user.press('Predict another file…');
    await user.answerDialog('Predict', path('sensor.csv'));
    await user.answerDialog('Save', path('predicted.csv'));
    await eventually(() =>
      assert.match(readFileSync(path('predicted.csv'), 'utf8'), /\n4999,5001,\d\d\.\d+,20\d\d-.+\n$/),
    );
  });

  it('lists 500 columns, sorts them and opens one', async () => {
    await user.file('wide.csv').click();
    await user.palette('MixLens: Compare all columns');

    await eventually(() => user.lead(/^A gap of \d+ rows/), 150);
    assert.equal(await user.panel.locator('.columns tbody tr').count(), 500);
    await user.press('β');
    await user.press('β ↑');
    const first = user.panel.locator('.columns tbody th button').first();
    await eventually(async () => assert.equal(await first.innerText(), 'c321'));
    await first.click();
    await expectDrawn();
  });

  it('pools chains from the files beside it', async () => {
    await user.rightClick('run_1.csv');
    await user.press('Add as a chain');
    await user.lead(/1,200 rows count as/);
  });

  it('reverses a guess with one click, and remembers that', async () => {
    await user.rightClick('codes.csv');
    await user.lead(/392 rows count/);
    await user.press('1 note');
    await user.press('Go to line 9');
    await workbench.page.getByRole('button', { name: /Ln 9, Col 1/ }).waitFor();
    await user.press('Keep -999 as a value');
    await user.panel.getByText('-999 was kept as a real value').waitFor();
    await user.closeAll();
    await user.rightClick('codes.csv');
    await user.press('1 note');
    await user.panel.getByText('-999 was kept as a real value').waitFor();
  });

  it('keeps its choices as the file grows, when hidden, and over a reload', async () => {
    await user.rightClick('live.csv');
    await user.choose('Column', 'b');
    await user.press('Log axis');
    const kept = async () => {
      await user.lead(/about \d\d? rows. For a mean, 800 rows count as about 1\d\d/);
      await user.panel.getByRole('button', { name: 'Linear axis' }).waitFor();
    };
    appendFileSync(path('live.csv'), csvOf({ a: ar(0.3, 300, 3), b: ar(0.7, 300, 4) }).slice(4));
    await kept();
    await user.file('run_1.csv').click();
    await workbench.page.getByRole('tab', { name: /MixLens: live.csv/ }).click();
    await kept();
    await user.reload();
    await kept();
  });

  it('keeps hostile names as text', async () => {
    await user.file('hostile.csv').click();
    for (const name of HOSTILE.slice(0, 2)) {
      const hover = await user.hover(1, name.slice(0, 4));
      assert.ok((await hover.innerText()).includes(name));
      assert.equal(await hover.locator('img, a[data-href*="quit"]').count(), 0);
    }
    await user.rightClick('hostile.csv');
    for (const tab of Object.keys(TABS)) {
      await user.tab(tab);
      await user.lead(/./);
      assert.equal(await user.panel.locator('img, a').count(), 0);
    }
    for (const name of HOSTILE) await user.panel.getByRole('cell', { name, exact: true }).waitFor();
  });

  it('names the cause of an error, and can cancel long work', async () => {
    await user.rightClick('empty.csv');
    await user.panel.getByRole('alert').getByText('empty.csv is empty').waitFor();
    await user.closeAll();
    await user.rightClick('slow.csv', 'Fit regularized least squares');
    await user.press('Cancel');
    await user.panel.getByRole('alert').getByText('cancelled').waitFor();
    await user.tab('Mixing');
    await user.lead(/200,000 rows count/);
  });

  it('draws the true curve of a sample, and saves the chart as PNG', async () => {
    await user.palette('MixLens: Open a simulated sample');
    await user.pick('two-state.json');
    await user.press('Table');
    await user.panel.getByRole('columnheader', { name: 'True β' }).waitFor();
    await user.palette('MixLens: Export');
    await user.pick('Chart as PNG');
    await user.answerDialog('Save', path('chart.png'));
    await eventually(() => assert.equal(readFileSync(path('chart.png')).toString('latin1', 1, 4), 'PNG'));
  });

  it('has a walkthrough', async () => {
    await user.palette('Welcome: Open Walkthrough');
    await user.pick('Get started with MixLens');
    await workbench.page.getByText('Analyse your own file').first().waitFor();
  });

  it('can be worked by keyboard', async () => {
    const { keyboard } = workbench.page;
    await user.rightClick('prices.csv');
    await user.lead(/Not stationary/);
    await user.panel.getByRole('button', { name: 'Export…' }).focus();
    const focused = () =>
      user.panel.locator('body').evaluate(() => document.activeElement!.textContent!.trim());
    for (let presses = 0; presses < 10 && (await focused()) !== 'Log return'; presses++)
      await keyboard.press('Tab');
    await keyboard.press('Enter');
    await user.lead(/Forgets/);
    await user.panel.getByRole('tab', { name: 'Mixing' }).focus();
    await keyboard.press('ArrowRight');
    await keyboard.press('Enter');
    await user.panel.getByText('Cross-validation folds').waitFor();
  });

  it('fits 400 px and has no serious axe-core findings, in every theme and tab', async () => {
    await workbench.page.setViewportSize({ width: 750, height: 900 });
    await user.rightClick('sensor.csv');
    const themes = {
      'Light Modern': CURVE.light,
      'Dark High Contrast': CURVE.dark,
      'Dark Modern': CURVE.dark,
    };
    for (const [theme, colour] of Object.entries(themes)) {
      await user.theme(theme);
      await expectDrawn(colour);
      for (const [tab, lead] of Object.entries(TABS).reverse()) {
        await user.tab(tab);
        await user.lead(lead);
        await eventually(
          async () => assert.deepEqual(await seriousFindings(user.panel), [], `${theme}, ${tab}`),
          3,
        );
        const [content, frame] = await user.panel
          .locator('html')
          .evaluate((html) => [html.scrollWidth, html.clientWidth]);
        assert.ok(content <= frame && frame <= 470, `${tab}: ${content} px in ${frame}`);
      }
    }
    await workbench.page.setViewportSize({ width: 1400, height: 900 });
  });

  it('leaves no server behind when the window goes', async () => {
    await user.rightClick('sensor.csv');
    await user.lead(/Forgets/);
    const servers = processesUnder(workbench.pid).filter(({ command }) =>
      /mixlens.*server\.js/.test(command),
    );
    assert.equal(servers.length, 1);
    await user.closeAll();
    await user.reload();
    await eventually(() => assert.ok(!isRunning(servers[0].pid)));
  });
});
