import axe from 'axe-core';
import type { FrameLocator } from 'playwright-core';

/** How many pixels of the first chart have about this colour. */
export const pixelsOf = (panel: FrameLocator, colour: number[]) =>
  panel
    .locator('canvas')
    .first()
    .evaluate((canvas: HTMLCanvasElement, wanted) => {
      const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
      let count = 0;
      for (let at = 0; at < data.length; at += 4)
        if (data[at + 3] > 200 && wanted.every((level, k) => Math.abs(data[at + k] - level) < 12)) count++;
      return count;
    }, colour);
export const CURVE = { dark: [0x56, 0xb4, 0xe9], light: [0x00, 0x72, 0xb2] };

export async function seriousFindings(panel: FrameLocator) {
  const body = panel.locator('body');
  await body.evaluate((_, source) => void new Function(source).call(window), axe.source);
  const { violations } = await body.evaluate(() => (window as unknown as { axe: typeof axe }).axe.run());
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) =>
      nodes.slice(0, 3).map((node) => `${id}: ${node.html.slice(0, 150)} ${node.failureSummary}`),
    );
}
