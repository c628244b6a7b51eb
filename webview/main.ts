// First, so that a tab's own styles come after these.
import './style.css';
import { render } from 'lit';
import type { ToPanel } from '../server/contract/protocol';
import { PlotFigure } from './charts/plot-figure';
import { page } from './page';
import { Store } from './store';

const main = document.querySelector('main')!;
const store: Store = new Store(() => store.setting && render(page(store), main));

async function savePng(figure: Element | null): Promise<void> {
  const plot = figure instanceof PlotFigure ? figure : null;
  await plot?.updateComplete;
  store.send({ type: 'savePng', name: plot?.plot.id ?? '', base64: plot?.png() ?? null });
}

window.addEventListener('message', ({ data }: MessageEvent<ToPanel>) =>
  data.type === 'requestPng' ? savePng(document.querySelector('plot-figure')) : store.receive(data),
);
main.addEventListener('save-png', ({ target }) => savePng(target as Element));
store.send({ type: 'ready' });
