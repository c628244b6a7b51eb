import type { Command } from 'commander';
import type { AnalysisContext } from '../analysis/context';
import { inspect } from '../analysis/inspect';
import { mixing } from '../analysis/mixing';
import { reportJson } from '../export/json';
import { fileSource } from '../files/file-source';
import { resolveOptions } from '../options/definition';
import { fitOptions } from '../options/fit';
import { mixingOptions } from '../options/mixing';
import { type ReadingOptions, readingOptions } from '../options/reading';
import { defaultColumn } from '../table/default-column';
import { readTable } from '../table/read';
import type { Table } from '../table/table';
import { UserError } from '../user-error';
import { addFlags } from './flags';
import { fitText, inspectText, mixingText, printable } from './print';

type Outputs = Partial<Record<'html' | 'curve' | 'folds' | 'predict' | 'predictions' | 'fitted', string>> & {
  json?: boolean;
};

// Code that most runs never need is loaded when they do, which keeps the start quick.
type Exporters = typeof import('../export/csv') & typeof import('../export/html');

async function save(
  dataFiles: string[],
  wanted: [path: string | undefined, content: (exporters: Exporters) => string][],
): Promise<void> {
  for (const [path, content] of wanted) {
    if (path === undefined) continue;
    const { writeExport } = await import('../files/write-export');
    writeExport(
      path,
      content({ ...(await import('../export/csv')), ...(await import('../export/html')) }),
      dataFiles,
    );
  }
}

const namesOf = ({ files }: Table): string[] => files.map(({ name }) => name);

/** "a,b" is two names, unless a column has just that name. */
function splitNames(table: Table, items?: string[]): string[] | undefined {
  return items?.flatMap((item) =>
    table.columns.some(({ name }) => name === item)
      ? [item]
      : item
          .split(',')
          .map((name) => name.trim())
          .filter(Boolean),
  );
}

export function addCommands(program: Command, context: AnalysisContext, write: (text: string) => void): void {
  const read = (paths: string[], options: ReadingOptions, choose?: (head: Table) => string[]): Table =>
    readTable(
      paths.map((path) => fileSource(path, options, (share) => context.progress('Reading', share))),
      options,
      choose,
    );
  const command = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .argument('<file...>', 'CSV, TSV, JSON or JSON Lines; several files are chains of one run')
      .option('--json', 'Print the whole report as JSON.')
      .option('--html <file>', 'Write a self-contained HTML report.');
  const print = ({ json }: Outputs, report: object, text: () => string): void =>
    write(json ? reportJson(report) : printable(text()));

  const inspecting = command('inspect', 'Show how a file is read, and what its columns hold.');
  const inspectReading = addFlags(inspecting, readingOptions, 'Reading:');
  inspecting.action(async (paths: string[], outputs: Outputs) => {
    const table = read(paths, inspectReading());
    const report = inspect(table);
    await save(paths, [[outputs.html, ({ reportHtml }) => reportHtml(namesOf(table), report, {})]]);
    print(outputs, report, () => inspectText(namesOf(table), report));
  });

  const estimating = command('mixing', 'Estimate β-mixing and suggest block sizes.')
    .option('--curve <file>', 'Write the β curve as CSV.')
    .option('--folds <file>', "Write the first column's cross-validation folds as CSV.");
  const mixingFlags = addFlags(estimating, mixingOptions, 'Analysis:');
  const mixingReading = addFlags(estimating, readingOptions, 'Reading:');
  estimating.action(async (paths: string[], outputs: Outputs) => {
    const options = resolveOptions(mixingOptions, mixingFlags());
    const choose = (head: Table): string[] =>
      splitNames(head, options.columns) ?? [defaultColumn(head) ?? ''];
    const table = read(paths, mixingReading(), outputs.html ? undefined : choose);
    const report = mixing(table, { ...options, columns: splitNames(table, options.columns) }, context);
    await save(paths, [
      [outputs.html, ({ reportHtml }) => reportHtml(namesOf(table), inspect(table), report)],
      [outputs.curve, ({ curveCsv }) => curveCsv(report)],
      [outputs.folds, ({ foldsCsv }) => foldsCsv(report.series[0], table.lines, table.timeline.rowAt)],
    ]);
    print(outputs, report, () => mixingText(report));
  });

  const fitting = command('fit', 'Fit regularized least squares, validated with a gap.')
    .option('--predict <file>', "Predict the target at this file's rows.")
    .option('--predictions <file>', 'Write those predictions as CSV.')
    .option('--fitted <file>', 'Write fitted values, residuals and held-out predictions as CSV.');
  const fitFlags = addFlags(fitting, fitOptions, 'Model:');
  const fitReading = addFlags(fitting, readingOptions, 'Reading:');
  fitting.action(async (paths: string[], outputs: Outputs) => {
    const options = resolveOptions(fitOptions, fitFlags());
    if (outputs.predictions && !outputs.predict)
      throw new UserError('--predictions needs a file to predict (--predict).');
    const { fit, readingForPrediction } = await import('../analysis/fit');
    const table = read(paths, fitReading());
    const other =
      outputs.predict === undefined
        ? null
        : read([outputs.predict], readingForPrediction(table, fitReading()));
    const result = fit(table, { ...options, inputs: splitNames(table, options.inputs) }, context);
    const prediction = other && result.predict(other);
    const report = {
      ...result.report,
      predictions:
        prediction && Array.from(prediction.values, (value) => (Number.isNaN(value) ? null : value)),
      notes: [...table.notes, ...(prediction?.notes ?? [])],
    };
    await save(
      [...paths, outputs.predict ?? paths[0]],
      [
        [outputs.html, ({ reportHtml }) => reportHtml(namesOf(table), inspect(table), { fit: report })],
        [outputs.fitted, ({ rowsCsv }) => rowsCsv(table.lines, result.rows())],
        [outputs.predictions, ({ rowsCsv }) => rowsCsv(other!.lines, { prediction: prediction!.values })],
      ],
    );
    print(outputs, report, () => fitText(report));
  });
}
