import { PALETTES } from '../../server/contract/reports/plot';

export interface Theme {
  palette: string[];
  text: string;
  grid: string;
  background: string;
  font: string;
}

export function currentTheme(): Theme {
  const style = getComputedStyle(document.body);
  const { classList } = document.body;
  const light = classList.contains('vscode-light') || classList.contains('vscode-high-contrast-light');
  return {
    palette: light ? PALETTES.light : PALETTES.dark,
    text: style.getPropertyValue('--vscode-foreground'),
    grid: classList.contains('vscode-high-contrast') ? '#80808090' : '#80808030',
    background: style.getPropertyValue('--vscode-editor-background'),
    font: style.fontFamily,
  };
}

/** For pictures that leave the editor. */
export function paperTheme(): Theme {
  return {
    ...currentTheme(),
    palette: PALETTES.light,
    text: '#222',
    grid: '#e4e4e4',
    background: '#fff',
  };
}

/** A canvas does not follow CSS variables, so charts must be drawn again. Returns the way to stop watching. */
export function watchTheme(changed: () => void): () => void {
  const observer = new MutationObserver(changed);
  observer.observe(document.body, {
    attributeFilter: ['class', 'data-vscode-theme-name', 'data-vscode-theme-id'],
  });
  return () => observer.disconnect();
}
