import { once } from 'node:events';
import type { Command } from 'commander';
import type { Outcome } from '../analysis/analysis';
import type { AnalysisContext } from '../analysis/context';
import type { Origin } from '../analysis/exports';
import { boundedMemory } from '../analysis/memory';
import { loadAnalysis } from '../analysis/registry';
import { type AnalysisName, definitionOf, filesIn, type Question } from '../contract/analyses';
import { resolveOptions } from '../contract/options/definition';
import { readingOptions } from '../contract/options/reading';
import { UserError } from '../contract/user-error';
import { reportJson } from '../export/json';
import { openSources } from '../files/open-sources';
import { fileOrPipe, STANDARD_INPUT } from '../files/piped-file';
import type { ColumnChooser } from '../table/preview';
import { readTable, type TableSource } from '../table/read';
import { readingAlike, type TableOptions } from '../table/schema';
import type { Table } from '../table/table';
import { overviewsFromThreads } from './column-threads';
import { addFlags, withColumnsSplit } from './flags';
import { addOutputFlags, type Outputs, STANDARD_OUTPUT } from './outputs';
import { printable, problemText, reportText } from './print';
import { terminalProgress } from './progress';

type Pieces = Iterable<string | Uint8Array>;

const { progress, clear } = terminalProgress();

async function open(paths: string[], reading: TableOptions, choose?: ColumnChooser): Promise<TableSource[]> {
  const files = await Promise.all(paths.map(fileOrPipe));
  return openSources(files, reading, (_, share) => progress('Reading', share), choose);
}

/** Writes the exports to files, and returns the one meant for standard output, if any. */
async function save(
  { exports, force }: Outputs,
  table: Table,
  question: Question,
  outcome: Outcome<AnalysisName>,
  origin: Origin,
): Promise<Pieces | undefined> {
  if (exports.length === 0) return undefined;
  // Code that most runs never need is loaded when they do, which keeps the start quick.
  const { exportOf } = await import('../analysis/exports');
  const { writeExports } = await import('../files/write-export');
  const all = exports.map(({ kind, target }) => ({
    target,
    content: exportOf(kind, table, question, outcome, origin),
  }));
  const files = all.filter(({ target }) => target !== STANDARD_OUTPUT);
  const dataFiles = [...origin.paths, ...filesIn(question)].map((path) =>
    path === STANDARD_INPUT ? '/dev/stdin' : path,
  );
  writeExports(files, { dataFiles, force }, () => progress('Writing'));
  return all.find(({ target }) => target === STANDARD_OUTPUT)?.content.pieces();
}

async function answer(
  question: Question,
  paths: string[],
  reading: TableOptions,
  outputs: Outputs,
): Promise<Pieces> {
  const definitions = definitionOf(question.analysis).options;
  // A mistake in the options is reported before a large file is read.
  resolveOptions(definitions, question.options);
  const { columnsNeeded, run } = await loadAnalysis(question.analysis);
  const optionsOn = (table: Table): Question['options'] =>
    withColumnsSplit(definitions, question.options, table);
  const describesAllColumns = outputs.exports.some(({ kind }) => kind === 'html');
  const choose =
    columnsNeeded && !describesAllColumns ? (head: Table) => columnsNeeded(head, optionsOn(head)) : undefined;
  const others = filesIn(question);
  if ([...paths, ...others].filter((path) => path === STANDARD_INPUT).length > 1)
    throw new UserError('Standard input can be read only once.');
  const table = readTable(await open(paths, reading, choose), reading, choose);
  const otherSources = await open(others, { encoding: reading.encoding });
  const known =
    question.analysis === 'columns'
      ? await overviewsFromThreads(table, optionsOn(table), progress)
      : undefined;
  const remember = boundedMemory();
  const context: AnalysisContext = {
    progress,
    textOnly: !outputs.json && outputs.exports.length === 0,
    remember: <T>(key: string, compute: () => T, bytes?: number) =>
      (known?.get(key) as T | undefined) ?? remember(key, compute, bytes),
    readAlike: (fitted, file) =>
      readTable([otherSources[others.indexOf(file)]], readingAlike(fitted, reading)),
  };
  const outcome = run(table, optionsOn(table), context);
  const exported = await save(outputs, table, question, outcome, { paths, reading });
  if (exported) return exported;
  const { report, parts } = outcome;
  return [outputs.json ? reportJson(report) : printable(reportText(parts(), report.notes, definitions))];
}

export function addCommand(program: Command, analysis: AnalysisName): void {
  const definition = definitionOf(analysis);
  const command = program
    .command(analysis)
    .description(definition.description)
    .argument('<file...>', 'a data file, or - for standard input; several files are chains of one run');
  const outputs = addOutputFlags(command, definition);
  const options = addFlags(command, definition.options, 'Analysis:');
  const reading = addFlags(command, readingOptions, 'Reading:');
  command.action(async (paths: string[]) => {
    try {
      const pieces = await answer({ analysis, options: options() } as Question, paths, reading(), outputs());
      clear();
      for (const piece of pieces) if (!process.stdout.write(piece)) await once(process.stdout, 'drain');
    } catch (error) {
      clear();
      const known = UserError.from(error);
      if (!known) throw error;
      process.stderr.write(printable(problemText(known.toProblem(), definition.options)));
      process.exitCode = 1;
    }
  });
}
