// First, so that a tab's own styles come after these.
import './style.css';
import { render } from 'lit';
import type { ToPanel } from '../server/contract/protocol';
import { PlotFigure } from './charts/plot-figure';
import { page } from './page';
import { keepScroll } from './scroll';
import { Store } from './store';

const main = document.querySelector('main')!;
const store: Store = new Store(acquireVsCodeApi(), () => {
  if (!store.setting) return;
  render(page(store), main);
  restoreScroll();
});
const restoreScroll = keepScroll(store);
PlotFigure.store = store;

function saveFirstChart(): void {
  const figure = document.querySelector<PlotFigure>('plot-figure');
  if (figure) figure.savePng();
  else store.send({ type: 'savePng', name: '', base64: null });
}

window.addEventListener('message', ({ data }: MessageEvent<ToPanel>) =>
  data.type === 'requestPng' ? saveFirstChart() : store.receive(data),
);
store.send({ type: 'ready' });
