import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { deviation } from 'd3-array';
import { eventually } from '../../eventually';
import { ar } from './files';
import { expectDrawn, path, user, workbench } from './session';

const clipboard = () => workbench.page.evaluate(() => navigator.clipboard.readText());

function columnOf(file: string, name: string) {
  const [header, ...rows] = readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  return rows.map((row) => Number(row[header.indexOf(name)]));
}

describe('answers', () => {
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

  it('answers for the returns of a price, shows it as recorded on request, and copies the block length as code', async () => {
    await user.rightClick('prices.csv');
    await user.press('As recorded');
    await user.lead(/Not stationary/);
    await user.press('Remove any trend and seasons');
    await user.lead(/about its log returns. What remains forgets/);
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
    const [block, gap] = [await user.fact('Independent block'), await user.fact('CV gap')];
    await user.type('δ', '0.001');
    await user.type('Label horizon', '1,200');
    await eventually(async () => assert.equal(await user.fact('CV gap'), gap + 1200));
    assert.ok((await user.fact('Independent block')) > block + 20);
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
    await user.panel.getByText('Model and validation').click();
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

  it('forecasts the next days with their daily cycle, and exports them', async () => {
    await user.rightClick('load.csv', 'Fit regularized least squares');
    await user.lead(/demand/);
    await user.type('Forecast steps', '48');
    await user.lead(/The forecast for/);
    await expectDrawn();
    await user.press('Export forecasts…');
    await user.answerDialog('Save', path('forecasts.csv'));
    const forecasts = await eventually(() => columnOf(path('forecasts.csv'), 'value'));
    assert.equal(forecasts.length, 48);
    // A week earlier the daily and the weekly cycle were in the same phase.
    const weekBefore = columnOf(path('load.csv'), 'demand').slice(-168, -120);
    const misses = forecasts.map((value, k) => value - weekBefore[k]);
    assert.ok(deviation(misses)! < 0.6 * deviation(weekBefore)!);
  });

  it('gives an interval that allows for dependence, and reports every tab that was used', async () => {
    await user.rightClick('run_1.csv');
    await user.lead(/Forgets/);
    await user.tab('Intervals');
    await user.lead(/The mean is/);
    // The mean of 600 rows of an AR 0.7 has a standard error of sd · √((1 + ρ)/(1 − ρ)/600).
    const expected = deviation(ar(0.7, 600))! * Math.sqrt(1.7 / 0.3 / 600);
    assert.ok(Math.abs((await user.fact('Standard error')) / expected - 1) < 0.35);
    await user.choose('Statistic', 'Median');
    await user.lead(/The median is/);
    await user.press('Export…');
    await user.pick('Report as HTML');
    await user.answerDialog('Save', path('report.html'));
    await eventually(() =>
      assert.match(
        readFileSync(path('report.html'), 'utf8'),
        /mixlens mixing run_1.csv<[^]*mixlens interval run_1.csv --statistic median</,
      ),
    );
  });

  it('reads a compressed file from the menu', async () => {
    await user.rightClick('packed.csv.gz');
    await user.lead(/600 rows count/);
  });

  it('lists 500 of 520 columns, sorts all of them and opens one', async () => {
    await user.file('wide.csv').click();
    await user.palette('MixLens: Compare all columns');
    await eventually(() => user.lead(/^A gap of \d+ rows/), 150);
    assert.equal(await user.panel.locator('.columns tbody tr').count(), 500);
    await user.panel.getByText('Sort or filter to reach 20 more.').waitFor();
    await user.press('β');
    await user.press('β ↑');
    const first = user.panel.locator('.columns tbody th button').first();
    await eventually(async () => assert.equal(await first.innerText(), 'c511'));
    await first.click();
    await expectDrawn();
  });

  it('pools chains from the files beside it', async () => {
    await user.rightClick('run_1.csv');
    await user.press('Add as a chain');
    await user.lead(/1,200 rows count as/);
  });

  it('names the cause of an error, and can cancel long work', async () => {
    await user.rightClick('empty.csv');
    await user.panel.getByRole('alert').getByText('empty.csv is empty').waitFor();
    await user.closeAll();
    await user.rightClick('slow.csv', 'Fit regularized least squares');
    await user.panel.getByText('Model and validation').click();
    await user.choose('Model', 'kernel');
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
    const png = await eventually(() => readFileSync(path('chart.png')));
    assert.deepEqual(
      [png.toString('latin1', 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)],
      ['PNG', 1800, 1040],
    );
  });
});
