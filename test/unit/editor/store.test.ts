import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hasEffect, noChoices, type PanelChoices, questionOf } from '../../../server/contract/choices';
import { fitOptions } from '../../../server/contract/options/fit';
import { mixingOptions } from '../../../server/contract/options/mixing';
import type { FromPanel } from '../../../server/contract/protocol';
import type { Plot } from '../../../server/contract/reports/plot';
import { axisTicks, drawnLayers, plotTable } from '../../../server/contract/reports/plot-axes';
import { formatNumber } from '../../../server/contract/reports/wording';
import { undosFor } from '../../../server/contract/undo';
import { typedValue } from '../../../webview/parts/typed-value';
import { Store } from '../../../webview/store';

function storeWith(given: Partial<PanelChoices> = {}, saved?: { view: Record<string, unknown> }) {
  const host = { sent: [] as FromPanel[], saved };
  const store = new Store({
    postMessage: (message) => host.sent.push(message),
    getState: () => saved,
    setState: (state) => (host.saved = state),
  });
  const tell = (choices: Partial<PanelChoices>, turn: number) => {
    const fixed = { id: 'p', names: ['a.csv'], settings: {}, siblings: [], truth: null, changes: null };
    store.receive({ type: 'setting', setting: { ...fixed, choices: { ...noChoices(), ...choices } }, turn });
  };
  tell(given, 0);
  return { store, host, tell };
}

describe('the store', () => {
  it('does not let a late echo take back a newer choice', () => {
    const { store, tell } = storeWith();
    store.choose({ tab: 'fit' });
    store.choose({ tab: 'data' });
    tell({ tab: 'fit' }, 1);
    expect(store.choices.tab).toBe('data');
    tell({ tab: 'blocks' }, 2);
    expect(store.choices.tab).toBe('blocks');
  });

  it('keeps a result under progress, and drops it for a problem', () => {
    const { store } = storeWith();
    store.receive({ type: 'job', job: 'fit', state: { result: 'old' as never } });
    store.receive({ type: 'job', job: 'fit', state: { progress: { message: 'On' } }, keepsResult: true });
    expect(store.jobs.fit).toEqual({ result: 'old', progress: { message: 'On' } });
    store.receive({ type: 'job', job: 'fit', state: { problem: { message: 'No.' } } });
    expect(store.jobs.fit).toEqual({ problem: { message: 'No.' } });
  });

  it('gives the view back to the next page', () => {
    const { store, host } = storeWith();
    store.setView('log axis', true);
    expect(storeWith({}, host.saved).store.viewed('log axis', false)).toBe(true);
  });

  it("holds a tab's question, and so its zoom, through changes in other tabs", () => {
    const { store } = storeWith();
    const { question } = store;
    store.change('fit', { lags: 3 });
    expect(store.question).toBe(question);
    store.openColumn('b');
    expect(store.question).not.toBe(question);
  });
});

describe('choices', () => {
  it('the column and its transform are one choice for all tabs', () => {
    const { store } = storeWith();
    store.change('fit', { target: 'b' });
    store.change('interval', { transforms: ['difference'], level: 0.9 });
    expect(store.chosen('mixing')).toEqual({ columns: ['b'], transforms: ['difference'] });
    expect(store.chosen('interval')).toEqual({ columns: ['b'], transforms: ['difference'], level: 0.9 });
    expect(store.chosen('fit').target).toBe('b');
  });

  it('another column starts afresh, and is no input of its own fit', () => {
    const mixing = { columns: ['a', 'c'], joint: true, periods: [12], seasons: ['7'], delta: 0.01 };
    const { store } = storeWith({ mixing, fit: { inputs: ['b', 'c'] } });
    store.openColumn('b');
    expect(store.choices).toMatchObject({ fit: { inputs: ['c'] } });
    expect(store.choices.mixing).toEqual({ columns: ['b'], delta: 0.01 });
  });

  it('a column that is opened from the Columns tab keeps the transform that it was listed with', () => {
    const { store } = storeWith({ tab: 'columns', mixing: { transforms: ['difference'], seasons: ['7'] } });
    store.openColumn('b', 'mixing');
    expect(store.choices.mixing).toEqual({ columns: ['b'], transforms: ['difference'] });
  });

  it('what names the columns and rows of one sheet lapses with it', () => {
    const { store } = storeWith({ reading: { time: 't', only: 'IBM', toLine: 9, dateOrder: 'day-first' } });
    store.change('reading', { table: 'Second' });
    expect(store.choices.reading).toEqual({ table: 'Second', dateOrder: 'day-first' });
  });

  it('an option without effect has no control and is not asked, whether a choice or a setting idles it', () => {
    const choices = { ...noChoices(), mixing: { window: 3 } };
    for (const [method, asked] of [
      ['auto', undefined],
      ['histogram', 3],
    ] as const) {
      expect(hasEffect('mixing', 'bins', choices, { method })).toBe(asked !== undefined);
      expect(questionOf('mixing', choices, { method }).options).toEqual({ method, window: asked });
    }
  });

  it('an undo restores the last working value, and an older choice that is blamed can be cleared', () => {
    const working = { ...noChoices(), reading: { missing: ['-99'], time: 't' } };
    const choices = { ...working, reading: { missing: ['-99', 'x'], time: 't' } };
    const changesFor = (...options: string[]) =>
      undosFor({ message: '', options }, ['reading'], choices, working).map(({ changes }) => changes);
    const restored = [{ group: 'reading', key: 'missing', value: ['-99'] }];
    expect(changesFor('missing')).toEqual([restored]);
    expect(changesFor('time')).toEqual([restored, [{ group: 'reading', key: 'time', value: null }]]);
  });
});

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
