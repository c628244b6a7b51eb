// Numbers as they are typed into the panel, and as it shows them.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fitOptions } from '../../../server/contract/options/fit';
import { mixingOptions } from '../../../server/contract/options/mixing';
import type { Plot } from '../../../server/contract/reports/plot';
import { axisTicks, drawnLayers, plotTable } from '../../../server/contract/reports/plot-axes';
import { formatNumber, listed } from '../../../server/contract/reports/wording';
import { typedValue } from '../../../webview/parts/typed-value';

describe('typed numbers', () => {
  it('mean what is printed', () =>
    fc.assert(
      fc.property(
        fc.double({ min: 1e-20, max: 1e20, noNaN: true }),
        fc.integer({ min: 1, max: 6 }),
        (value, digits) =>
          typedValue(fitOptions.lambda, formatNumber(value, digits)) === Number(value.toPrecision(digits)),
      ),
    ));

  it.each([
    [fitOptions.lambda, '1,4', 1.4],
    [fitOptions.lambda, '0,001', 0.001],
    [fitOptions.lambda, '1.400', 1.4],
    [fitOptions.lambda, 'much', 'much'],
    [fitOptions.lambda, ' ', undefined],
    [mixingOptions.maxLag, '1.400', 1400],
    [mixingOptions.periods, '24; 8,766', [24, 8766]],
    [mixingOptions.periods, ';', undefined],
  ])('%#', (definition, text, expected) => expect(typedValue(definition, text)).toEqual(expected));
});

it('a list counts its rest only where that is more than one name', () => {
  expect(listed([...'abc'], 2)).toBe('a, b and c');
  expect(listed([...'abcd'], 2)).toBe('a, b and 2 more');
});

describe('axes', () => {
  const linear = { label: 'x', scale: 'linear' } as const;
  const texts = (min: number, max: number) => axisTicks(linear, min, max, 2).map(({ text }) => text);

  it('write years without a separator, and larger numbers with one', () => {
    expect(texts(1880, 1900)).toEqual(['1880', '1890', '1900']);
    expect(texts(0, 10_000)).toEqual(['0', '5,000', '10,000']);
  });

  it("leave out of the drawing, but not of the table, what is below a log axis's floor", () => {
    const layers = [{ label: 'β', style: 'line' as const, x: [1, 2], y: [0.5, 1e-7] }];
    const plot: Plot = {
      id: '',
      title: '',
      sentence: '',
      x: linear,
      y: { label: 'β', scale: 'log', floor: 1e-5 },
      layers,
    };
    expect(drawnLayers(plot)[0].y).toEqual([0.5, null]);
    expect(plotTable(plot).rows[1]).toEqual(['2', '1e-7']);
  });
});
