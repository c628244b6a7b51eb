import assert from 'node:assert/strict';
import { eventually } from '../../eventually';
import { isRunning, processesUnder } from '../../processes';
import { HOSTILE } from './files';
import { CURVE, seriousFindings } from './probes';
import { expectDrawn, TABS, user, workbench } from './session';

describe('in the editor', () => {
  it('keeps the walkthrough open, and goes on with its sample', async () => {
    const { page } = workbench;
    // The editor chooses by itself which step is unfolded, and moves on once one is done.
    const take = (step: string, name: string) =>
      eventually(async () => {
        const button = page.getByRole('button', { name, exact: true });
        if (!(await button.isVisible())) await page.getByText(step).first().click({ timeout: 5000 });
        await button.click({ timeout: 5000 });
      });
    await user.palette('Welcome: Open Walkthrough');
    await user.pick('Get started with MixLens');
    await take('Open a simulated sample', 'Open a sample');
    await user.pick('sensor.csv');
    await user.lead(/Forgets/);
    await take('Take the block sizes away', 'Suggest block sizes');
    await user.panel.getByText('Cross-validation folds').waitFor();
  });

  it('opens the packed manual, with its picture and its pages', async () => {
    await user.palette('MixLens: Open the manual');
    const picture = user.panel.locator('img').first();
    await eventually(async () =>
      assert.ok(await picture.evaluate((image: HTMLImageElement) => image.naturalWidth)),
    );
    await user.panel.locator('a[href$="methods.md"]').first().click();
    await workbench.page.getByRole('tab', { name: /methods\.md/ }).waitFor();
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

  it('can be worked by keyboard', async () => {
    const { keyboard } = workbench.page;
    await user.rightClick('prices.csv');
    await user.press('As recorded');
    await user.lead(/Not stationary/);
    await user.panel.getByRole('button', { name: 'Export…' }).focus();
    const focused = () =>
      user.panel.locator('body').evaluate(() => document.activeElement!.textContent!.trim());
    for (let presses = 0; presses < 15 && (await focused()) !== 'Log return'; presses++)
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
