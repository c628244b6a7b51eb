import { open, run } from './session';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { snippetsFor } from '../../../server/export/snippets';
import { mixlens } from '../../command-line';
import { autoregression, simulate } from '../../simulate/processes';
import { reportOn } from '../../tables';
import { editor, TabInputText } from './fake-vscode';
import { at, file, folder, stacked } from './files';
import { rows } from './rows';

describe('exports', () => {
  it('the report holds every tab that was used, with command lines that give the same figures', async () => {
    const page = await open(file("it's used.csv"));
    page.store.change('reading', { toLine: 101 });
    page.store.openColumn('b');
    await page.settled();
    page.store.change('fit', { model: 'linear', lags: 1, inputs: [] });
    page.store.choose({ tab: 'fit' });
    const { fit, mixing } = await page.settled();
    page.store.choose({ tab: 'data' });
    await page.settled();
    await run('export', 'html', at('used.html'));
    const lines = [
      ...readFileSync(at('used.html').fsPath, 'utf8').matchAll(/<pre>(mixlens .*?)<\/pre>/g),
    ].map(([, line]) => line.replaceAll('&#39;', "'"));
    const name = "'it'\\''s used.csv'";
    expect(lines).toEqual([
      `mixlens mixing ${name} --column b --to-line 101`,
      `mixlens fit ${name} --target b --model linear --lags 1 --inputs '' --to-line 101`,
      `mixlens inspect ${name} --to-line 101`,
    ]);
    const [first, second] = lines.slice(0, 2).map((line) => {
      const words = line.replace(name, 'FILE').split(' ').slice(1);
      const given = words.map((word) => ({ FILE: "it's used.csv", "''": '' })[word] ?? word);
      return JSON.parse(mixlens([...given, '--json'], { cwd: folder }).stdout);
    });
    expect([first.series[0].beta, second.cvRmse]).toEqual([
      mixing.result!.series[0].beta,
      fit.result!.cvRmse,
    ]);
  });

  it('a tab that has no answer does not hold back the report', async () => {
    const page = await open(file('partly.csv'));
    page.store.change('fit', { lambda: -1 });
    page.store.choose({ tab: 'fit' });
    await page.settled();
    await run('export', 'html', at('partly.html'));
    expect(readFileSync(at('partly.html').fsPath, 'utf8')).toMatch(/<svg[^]*λ must be/);
  });

  it('names the one series that is chosen', async () => {
    const page = await open(file('stocks.csv', stacked));
    page.store.change('reading', { group: 'symbol', only: 'IBM' });
    await page.settled();
    editor.answers.save = ({ defaultUri }) => defaultUri;
    await run('export', 'html');
    expect(readFileSync(at('stocks.IBM.report.html').fsPath, 'utf8')).toMatch(
      /<\/h1><p>[^<]*IBM[^]*--only IBM/,
    );
  });

  it('from the Columns tab is that table, as it is filtered', async () => {
    const page = await open(file('table.csv', rows('x1,x2,y')), 'compareColumns');
    page.store.change('columns', { filter: 'x' });
    await page.settled();
    await run('export', 'json', at('table.json'));
    const { series } = JSON.parse(readFileSync(at('table.json').fsPath, 'utf8'));
    expect(series).toMatchObject([{ column: 'x1' }, { column: 'x2' }]);
  });

  it("never gives another file's report", async () => {
    await open(file('analysed.csv'));
    editor.activeTab = { input: new TabInputText(file('other.csv')) };
    await run('export', 'html', at('other.html'));
    expect(editor.messages).toEqual([expect.stringMatching(/nothing to export.*other\.csv/)]);
  });
});

it('a name cannot leave its comment in a snippet', () => {
  const report = reportOn(simulate(autoregression(0.5), 500, 1));
  const snippets = snippetsFor({ ...report, column: 'a"\nevil()\r\u2028evil()' });
  expect(snippets).not.toEqual([]);
  for (const { code } of snippets) {
    const lines = code.split(/[\n\r\u2028]/);
    expect(lines.filter((line) => line.includes('evil')).map((line) => line[0])).toEqual(['#']);
  }
});
