// First, so that the parts' own styles come after these.
import './style.css';
import { render } from 'lit';
import type { ToPanel } from '../server/contract/protocol';
import './charts/charts.css';
import './charts/plot-figure';
import type { PlotFigure } from './charts/plot-figure';
import { page } from './page';
import { store } from './panel-store';
import { keepScroll } from './scroll';

const main = document.querySelector('main')!;
const restoreScroll = keepScroll(store);
store.changed = () => {
  if (!store.context) return;
  render(page(store), main);
  restoreScroll();
};

function saveFirstChart(): void {
  const figure = document.querySelector<PlotFigure>('plot-figure');
  if (figure) figure.savePng();
  else store.send({ type: 'savePng', name: '', base64: null });
}

window.addEventListener('message', ({ data }: MessageEvent<ToPanel>) =>
  data.type === 'requestPng' ? saveFirstChart() : store.receive(data),
);
store.send({ type: 'ready' });
