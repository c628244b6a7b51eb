import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { eventually } from '../../eventually';
import { csvOf } from '../../tables';
import { ar } from './files';
import { CURVE, pixelsOf } from './probes';
import { expectDrawn, path, user, workbench } from './session';

describe('choices', () => {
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

  it('keeps its choices and its view as the file grows, when hidden, and over a reload', async () => {
    await user.rightClick('live.csv');
    await user.choose('Column', 'b');
    await user.lead(/about \d\d? rows/);
    for (const tool of ['Log axis', 'Zoom', 'Table']) await user.press(tool);
    await user.panel.getByRole('slider').fill('3');
    const kept = async () => {
      await user.lead(/about \d\d? rows. For a mean, 800 rows count as about 1\d\d/);
      for (const name of ['Linear axis', 'Reset', 'Hide table'])
        await user.panel.getByRole('button', { name, exact: true }).waitFor();
      await user.panel.getByText('at lag 3', { exact: false }).waitFor();
    };
    appendFileSync(path('live.csv'), csvOf({ a: ar(0.3, 300, 3), b: ar(0.7, 300, 4) }).slice(4));
    await kept();
    await user.file('run_1.csv').click();
    await workbench.page.getByRole('tab', { name: /MixLens: live.csv/ }).click();
    await kept();
    await user.reload();
    await kept();
  });

  it('takes the column from the cell that is right-clicked', async () => {
    await user.file('sensor.csv').click();
    await user.rightClickText(1, 'humidity');
    await user.lead(/about [4-7] rows/);
  });

  it('undoes the choice that caused an error, and no other', async () => {
    await user.rightClick('sensor.csv');
    await user.choose('Column', 'humidity');
    await user.lead(/about [4-7] rows/);
    await user.panel.getByText('Method and settings').click();
    await user.type('Largest lag', 'many');
    await user.press('Undo “Largest lag”');
    await user.lead(/about [4-7] rows/);
  });

  it('keeps a list of names on screen, and ticks an entry that was found by typing', async () => {
    await user.rightClick('wide.csv');
    await user.lead(/./);
    await user.panel.getByText('Method and settings').click();
    const list = await user.openList('Jointly with');
    await list.getByRole('checkbox').first().waitFor();
    assert.ok(
      await list.evaluate((element) => {
        const { top, bottom } = element.getBoundingClientRect();
        return top >= 0 && bottom <= innerHeight;
      }),
    );
    await list.getByRole('textbox').fill('511');
    await list.getByText('c511').click();
    await user.panel.getByRole('button', { name: 'Jointly with: c511' }).waitFor();
    await list.getByText('None').click();
    await user.panel.getByRole('button', { name: 'Jointly with: none' }).waitFor();
  });

  it('follows an untitled buffer that is saved', async () => {
    const { page } = workbench;
    await user.palette('File: New Untitled Text File');
    await page.locator('.editor-instance .view-line').first().waitFor();
    await page.evaluate((text) => navigator.clipboard.writeText(text), csvOf({ x: ar(0.5, 300) }));
    await page.keyboard.press('Control+V');
    await page.getByRole('button', { name: /Ln 30\d/ }).waitFor();
    await user.palette('MixLens: Estimate β-mixing');
    await user.lead(/300 rows count/);
    await page.locator('.editor-group-container').first().getByRole('tab').click();
    await page.keyboard.press('Control+S');
    await user.answerDialog('Save', path('saved.csv'));
    await user.panel.getByRole('heading', { name: 'saved.csv' }).waitFor();
    await user.lead(/300 rows count/);
  });
});
