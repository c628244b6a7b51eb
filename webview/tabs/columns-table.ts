import { ascending } from 'd3-array';
import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import { passesFilter } from '../../server/contract/options/columns';
import type { PanelResults } from '../../server/contract/protocol';
import { answerOf, type ColumnOverview, type FailedColumn } from '../../server/contract/reports/columns';
import {
  allFigures,
  areChains,
  type Figure,
  figureSets,
  figureText,
} from '../../server/contract/reports/columns-table';
import { formatNumber } from '../../server/contract/reports/wording';
import { sparkline } from '../charts/strips';
import { link, select } from '../parts/controls';
import { badge, scrolling } from '../parts/layout';
import type { Store } from '../store';

type View = keyof typeof figureSets | 'all';
type Row = ColumnOverview | FailedColumn;

interface Field {
  label: string;
  meaning: string;
  numeric: boolean;
  /** It gives way in a narrow panel. */
  spare?: boolean;
  key(row: ColumnOverview): string | number | null;
  cell(row: ColumnOverview): unknown;
}

const NO_BREAK_HYPHEN = '\u2011';

const VIEW_LABELS: Record<View, string> = {
  convergence: 'Convergence',
  memory: 'Memory',
  estimates: 'Estimates',
  all: 'Everything',
};

const verdictField: Field = {
  label: 'Verdict',
  meaning: 'What kind of series it is. With a star, of what remains after the parts that its tooltip names.',
  numeric: false,
  key: (row) => answerOf(row).verdict,
  cell: (row) =>
    html`<span title=${row.removed ? `After removing ${row.removed}` : nothing}
      >${badge(answerOf(row).verdict)}${row.removed ? '*' : ''}</span
    >`,
};

const curveField: Field = {
  label: 'β',
  meaning: 'The curve over its memory. Sorts by β at lag 1.',
  numeric: false,
  spare: true,
  key: ({ spark }) => spark[0] ?? null,
  cell: ({ spark, sparkLags }) =>
    spark.length
      ? sparkline(spark, `β is ${formatNumber(spark[0], 2)} at lag 1; drawn to lag ${sparkLags}`)
      : nothing,
};

const fieldOf = (figure: Figure): Field => ({
  ...figure,
  numeric: true,
  spare: figure.label === '50%',
  key: figure.value,
  cell: (row) => figureText(figure, row),
});

const classOf = ({ numeric, spare }: Pick<Field, 'numeric' | 'spare'>): string =>
  `${numeric ? 'number' : ''} ${spare ? 'spare' : ''}`;

function viewOf(store: Store, chains: boolean): View {
  const view = store.viewed<View>('figures', 'convergence');
  return view === 'convergence' && !chains ? 'memory' : view;
}

export function viewControl(store: Store, chains: boolean): TemplateResult {
  const views = (Object.keys(VIEW_LABELS) as View[]).filter((view) => chains || view !== 'convergence');
  const items = views.map((value) => ({ label: VIEW_LABELS[value], value }));
  return select('Show', items, viewOf(store, chains), (view) => store.setView('figures', view));
}

function fieldsOf(view: View, rows: ColumnOverview[]): Field[] {
  const figures = (view === 'all' ? allFigures(rows) : figureSets[view]).map(fieldOf);
  return view === 'all' || view === 'memory' ? [verdictField, curveField, ...figures] : figures;
}

/** In the file's order unless a heading was clicked. Rows without the figure come last. */
function sorted(store: Store, rows: Row[], fields: Field[]): Row[] {
  const { by, sign } = store.viewed('sorting', { by: '', sign: 1 });
  const places = new Map(store.jobs.inspect.result?.columns.map(({ name }, place) => [name, place]));
  const field = fields.find(({ label }) => label === by);
  const key = (row: Row): string | number | undefined => {
    if (field) return 'reason' in row ? undefined : (field.key(row) ?? undefined);
    return by === 'Column' ? row.column : places.get(row.column);
  };
  const direction = field || by === 'Column' ? sign : 1;
  return rows.toSorted(
    (a, b) =>
      Number(key(a) === undefined) - Number(key(b) === undefined) ||
      direction * ascending(key(a), key(b)) ||
      0,
  );
}

function heading(store: Store, field: Omit<Field, 'key' | 'cell'>): TemplateResult {
  const { label, meaning, numeric } = field;
  const { by, sign } = store.viewed('sorting', { by: '', sign: 1 });
  const firstSign = numeric ? -1 : 1;
  const sort = (): void => store.setView('sorting', { by: label, sign: by === label ? -sign : firstSign });
  return html`<th
    scope="col"
    class=${classOf(field)}
    title=${meaning}
    aria-sort=${by !== label ? 'none' : sign > 0 ? 'ascending' : 'descending'}
  >
    <button class="plain" @click=${sort}>
      ${label.replace('-', NO_BREAK_HYPHEN)}${by === label ? (sign > 0 ? ' ↑' : ' ↓') : ''}
    </button>
  </th>`;
}

export function overviewView(store: Store, { columns, failed }: PanelResults['overview']): TemplateResult {
  const options = store.chosen('columns');
  const without = new Set(options.without);
  const view = viewOf(store, areChains(columns));
  const fields = fieldsOf(view, columns);
  const matching = [...columns, ...failed].filter(({ column }) => passesFilter(column, options));
  const shown = sorted(store, matching, fields);
  const tick = (label: string, names: string[]): TemplateResult => {
    const checked = !names.some((name) => without.has(name));
    const changed = (): void => {
      const next = checked ? [...without, ...names] : [...without].filter((name) => !names.includes(name));
      store.change('columns', { without: next.length ? next : undefined });
    };
    return html`<input type="checkbox" aria-label=${label} .checked=${live(checked)} @change=${changed} />`;
  };
  const cells = (row: Row): unknown =>
    'reason' in row
      ? html`<td class="long quiet" colspan=${fields.length}>${row.reason}</td>`
      : fields.map((field) => html`<td class=${classOf(field)}>${field.cell(row)}</td>`);
  const line = (row: Row): TemplateResult => {
    const objects = 'converged' in row && row.converged === false;
    return html`<tr>
      <td>${tick(`Include ${row.column}`, [row.column])}</td>
      <th scope="row" class="name" title=${'summary' in row ? `${row.column}: ${row.summary}` : row.column}>
        <div>
          ${objects ? html`<span class="objection" role="img" aria-label="Not converged" title="Not converged">!</span>` : nothing}
          ${link(row.column, () => store.openColumn(row.column, 'mixing'))}
        </div>
      </th>
      ${cells(row)}
    </tr>`;
  };
  const nameHeading = { label: 'Column', meaning: 'Click a name to open it.', numeric: false };
  return scrolling(
    'Columns',
    html`<table class=${areChains(columns) ? 'columns chains' : 'columns'} data-view=${view}>
      <thead>
        <tr>
          <td>
            ${tick(
              'Include all',
              shown.map(({ column }) => column),
            )}
          </td>
          ${[nameHeading, ...fields].map((field) => heading(store, field))}
        </tr>
      </thead>
      <tbody>
        ${repeat(shown, ({ column }) => column, line)}
      </tbody>
    </table>`,
  );
}
