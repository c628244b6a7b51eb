import { describe, expect, it } from 'vitest';
import { hasEffect, noChoices, type PanelChoices, questionOf } from '../../../server/contract/choices';
import type { FromPanel } from '../../../server/contract/protocol';
import { undosFor } from '../../../server/contract/undo';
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
    store.receive({ type: 'context', context: { ...fixed, choices: { ...noChoices(), ...choices } }, turn });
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
