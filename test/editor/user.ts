// What a user does with mouse and keyboard.
import { setTimeout as delay } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { eventually } from '../eventually';

export function userOf(page: Page) {
  const panel = page.frameLocator('iframe.webview.ready:visible').frameLocator('#active-frame');
  const file = (name: string) => page.getByRole('treeitem', { name, exact: true });
  const input = page.locator('.quick-input-box input');

  async function pick(text: string, timeout?: number) {
    await page.locator('.quick-input-list .monaco-list-row', { hasText: text }).first().click({ timeout });
  }

  async function palette(title: string) {
    await eventually(async () => {
      await page.keyboard.press('Escape');
      await page.locator('.command-center').click();
      await input.fill(`>${title}`, { timeout: 2000 });
      await pick(title, 5000);
    });
  }

  /** Where this text starts on a line of the editor, in the window's pixels. */
  function pointAt(line: number, text: string) {
    return page
      .locator('.editor-instance .view-line')
      .nth(line - 1)
      .evaluate((element, wanted) => {
        const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
        let at = element.textContent!.replaceAll('\u00a0', ' ').indexOf(wanted) + 1;
        while (walker.nextNode() && at >= walker.currentNode.textContent!.length)
          at -= walker.currentNode.textContent!.length;
        const range = document.createRange();
        range.setStart(walker.currentNode, at);
        const { x, y, height } = range.getBoundingClientRect();
        return { x, y: y + height / 2 };
      }, text);
  }

  return {
    panel,
    file,
    pick,
    palette,
    /** Opens the explorer's menu on a file and returns the item, ready to be clicked. */
    async menuItem(name: string, item: string) {
      const entry = page.getByRole('menuitem', { name: item });
      await eventually(async () => {
        await page.keyboard.press('Escape');
        await file(name).click({ button: 'right' });
        // The tree may have moved under the mouse.
        await file(name).and(page.locator('.focused')).waitFor({ timeout: 1000 });
        await entry.hover({ timeout: 1000 });
      });
      await delay(250);
      return entry;
    },
    async rightClick(name: string, item = 'Estimate β-mixing') {
      // The editor closes its menu whenever the focus moves.
      await eventually(async () => (await this.menuItem(name, item)).click({ timeout: 3000 }));
    },
    rightClickText: (line: number, text: string) =>
      eventually(async () => {
        await page.keyboard.press('Escape');
        const { x, y } = await pointAt(line, text);
        await page.mouse.click(x, y, { button: 'right' });
        await page.getByRole('menuitem', { name: 'Estimate β-mixing' }).click({ delay: 250, timeout: 3000 });
      }),
    /** The lead sentence, once it matches and nothing newer is on its way. */
    async lead(pattern: RegExp) {
      const lead = panel.locator('.result[aria-busy=false] .lead', { hasText: pattern });
      await lead.waitFor().catch(async (error) => {
        throw new Error(
          `No ${pattern} in the panel: ${await panel.locator('main').innerText({ timeout: 2000 })}`,
          { cause: error },
        );
      });
      return lead.innerText();
    },
    fact: async (label: string) =>
      Number.parseFloat(
        (await panel.locator('.facts > div', { hasText: label }).locator('dd').first().innerText()).replace(
          ',',
          '',
        ),
      ),
    tab: (name: string) => panel.locator('vscode-tab-header', { hasText: name }).click(),
    press: (name: string) => panel.getByRole('button', { name, exact: true }).first().click(),
    choose: (label: string, option: string) =>
      panel.getByRole('combobox', { name: label, exact: true }).first().selectOption({ label: option }),
    /** Opens a list of names that has a filter or ticks, and returns it. */
    async openList(label: string) {
      await panel.locator(`name-picker[label="${label}"] .face`).click();
      return panel.getByRole('group', { name: label, exact: true });
    },
    async type(label: string, text: string) {
      const field = panel.getByRole('textbox', { name: label, exact: true });
      await field.fill(text);
      await field.press('Enter');
    },
    /** Answers the editor's own open or save dialog. */
    async answerDialog(title: string, path: string) {
      await page.locator('.quick-input-title', { hasText: title }).waitFor();
      await delay(500);
      await input.fill(path);
      await delay(500);
      await input.press('Enter');
    },
    async hover(line: number, text: string) {
      const shown = page.locator('.monaco-hover:not(.hidden)', { hasText: /missing/ });
      return eventually(async () => {
        const point = await pointAt(line, text);
        await page.mouse.move(5, 5);
        await shown.waitFor({ state: 'hidden', timeout: 2000 });
        await page.mouse.move(point.x, point.y, { steps: 3 });
        await shown.waitFor({ timeout: 3000 });
        return shown;
      });
    },
    async theme(name: string) {
      await palette('Preferences: Color Theme');
      await page.getByPlaceholder('Select Color Theme').fill(name);
      await pick(name);
      await page.locator('.quick-input-widget').waitFor({ state: 'hidden' });
    },
    reload: () => Promise.all([page.waitForEvent('load'), palette('Developer: Reload Window')]),
    closeAll: () => palette('View: Close All Editor Groups'),
  };
}
