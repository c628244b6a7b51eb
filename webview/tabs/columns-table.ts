import { ascending } from 'd3-array';
import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import { passesFilter } from '../../server/contract/options/columns';
import {
  answerOf,
  type ColumnOverview,
  type FailedColumn,
  type Overview,
} from '../../server/contract/reports/columns';
import {
  allFigures,
  areChains,
  type Figure,
  figureSets,
  figureText,
} from '../../server/contract/reports/columns-table';
import { formatCount, formatNumber } from '../../server/contract/reports/wording';
import { sparkline } from '../charts/sparkline';
import { labelled, link, select } from '../parts/controls';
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

/** More rows would make each redrawing take seconds. Sorting and the filter reach the others. */
const MOST_ROWS = 500;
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
  const items = labelled(VIEW_LABELS).filter(({ value }) => chains || value !== 'convergence');
  return select('Show', items, viewOf(store, chains), (view) => store.setView('figures', view));
}

function fieldsOf(view: View, rows: ColumnOverview[]): Field[] {
  const figures = (view === 'all' ? allFigures(rows) : figureSets[view]).map(fieldOf);
  return view === 'all' || view === 'memory' ? [verdictField, curveField, ...figures] : figures;
}

const sortingOf = (store: Store): { by: string; sign: number } =>
  store.viewed('sorting', { by: '', sign: 1 });

/** In the file's order unless a heading was clicked. Rows without the figure come last. */
function sorted(store: Store, rows: Row[], fields: Field[]): Row[] {
  const { by, sign } = sortingOf(store);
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
  const { by, sign } = sortingOf(store);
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

/** Ticked while none of these columns is left out of the conclusion. */
function tick(store: Store, label: string, names: string[]): TemplateResult {
  const { without = [] } = store.choices.columns;
  const checked = !names.some((name) => without.includes(name));
  const changed = (): void => {
    const next = checked ? [...without, ...names] : without.filter((name) => !names.includes(name));
    store.change('columns', { without: next.length ? next : undefined });
  };
  return html`<input type="checkbox" aria-label=${label} .checked=${live(checked)} @change=${changed} />`;
}

function tableRow(store: Store, row: Row, fields: Field[]): TemplateResult {
  const unconverged = 'converged' in row && row.converged === false;
  const cells =
    'reason' in row
      ? html`<td class="long quiet" colspan=${fields.length}>${row.reason}</td>`
      : fields.map((field) => html`<td class=${classOf(field)}>${field.cell(row)}</td>`);
  return html`<tr>
    <td>${tick(store, `Include ${row.column}`, [row.column])}</td>
    <th scope="row" class="name" title=${'summary' in row ? `${row.column}: ${row.summary}` : row.column}>
      <div>
        ${unconverged ? html`<span class="unconverged" role="img" aria-label="Not converged" title="Not converged">!</span>` : nothing}
        ${link(row.column, () => store.openColumn(row.column, 'mixing'))}
      </div>
    </th>
    ${cells}
  </tr>`;
}

export function overviewView(store: Store, { columns, failed }: Overview): TemplateResult {
  const view = viewOf(store, areChains(columns));
  const fields = fieldsOf(view, columns);
  const matching = [...columns, ...failed].filter(({ column }) =>
    passesFilter(column, store.choices.columns),
  );
  const shown = sorted(store, matching, fields).slice(0, MOST_ROWS);
  const unlisted = matching.length - shown.length;
  const names = matching.map(({ column }) => column);
  const nameHeading = { label: 'Column', meaning: 'Click a name to open it.', numeric: false };
  return scrolling(
    'Columns',
    html`<table class=${areChains(columns) ? 'columns chains' : 'columns'} data-view=${view}>
        <thead>
          <tr>
            <td>${tick(store, 'Include all', names)}</td>
            ${[nameHeading, ...fields].map((field) => heading(store, field))}
          </tr>
        </thead>
        <tbody>
          ${repeat(
            shown,
            ({ column }) => column,
            (row) => tableRow(store, row, fields),
          )}
        </tbody>
      </table>
      ${unlisted ? html`<p class="quiet">Sort or filter to reach ${formatCount(unlisted)} more.</p>` : nothing}`,
  );
}
