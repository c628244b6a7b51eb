import { dirname, relative, sep } from 'node:path';
import { exportOf, type Origin, pageOf } from '../analysis/exports';
import type { Question } from '../contract/analyses';
import type { ParamsOf, ResultOf, Source } from '../contract/protocol';
import type { Note } from '../contract/reports/notes';
import type { Part } from '../contract/reports/parts';
import { UserError } from '../contract/user-error';
import type { Content } from '../export/content';
import { pngContent } from '../export/png';
import { writeExports } from '../files/write-export';
import type { Table } from '../table/table';
import { pathOf } from './documents';
import { type Asked, outcomeOf, type TaskContext } from './questions';

type ExportRequest = Asked & ParamsOf<'export'>;

interface Export {
  content: Content;
  notes: Note[];
}

/** As seen from the first file's folder, so that a report that is passed on tells nothing of the machine. */
function originOf({ uris, reading }: Source): Origin {
  const paths = uris.map(pathOf);
  return { paths: paths.map((path) => relative(dirname(paths[0]), path).replaceAll(sep, '/')), reading };
}

/** An analysis that has no answer does not hold back the others. Its section says why. */
async function pageExport(request: ExportRequest, context: TaskContext, table: Table): Promise<Export> {
  const { source, questions } = request;
  const answers: { question: Question; parts: Part[] }[] = [];
  const notes: Note[] = [];
  for (const question of questions) {
    try {
      const outcome = await outcomeOf(question, request, context, table);
      answers.push({ question, parts: outcome.parts() });
      notes.push(...outcome.report.notes);
    } catch (error) {
      const message = UserError.from(error)?.message;
      if (message === undefined || questions.length === 1) throw error;
      const title = `${question.analysis}: no answer`;
      answers.push({ question, parts: [{ type: 'lead', title, summary: message, findings: [] }] });
      notes.push({ message: `One analysis has no answer. ${message}` });
    }
  }
  return { content: pageOf(table, answers, originOf(source)), notes };
}

async function singleExport(request: ExportRequest, context: TaskContext, table: Table): Promise<Export> {
  const { kind, source, questions } = request;
  const outcome = await outcomeOf(questions[0], request, context, table);
  return {
    content: exportOf(kind, table, questions[0], outcome, originOf(source)),
    notes: outcome.report.notes,
  };
}

function save(
  { source, others, target, force = false }: Asked & ParamsOf<'export' | 'saveChart'>,
  content: Content,
  { progress }: TaskContext,
): void {
  const dataFiles = [...source.uris, ...others.map(({ uri }) => uri)].map(pathOf);
  writeExports([{ target: pathOf(target), content }], { dataFiles, force }, () => progress('Writing'));
}

export async function exportFile(
  request: ExportRequest,
  context: TaskContext,
  table: Table,
): Promise<ResultOf<'export'>> {
  const { content, notes } = await (request.kind === 'html' ? pageExport : singleExport)(
    request,
    context,
    table,
  );
  save(request, content, context);
  // The panel already shows the table's own notes.
  const shown = new Set(table.notes.map(({ message }) => message));
  return { notes: notes.filter(({ message }) => !shown.has(message)) };
}

export function saveChart(
  request: Asked & ParamsOf<'saveChart'>,
  context: TaskContext,
): ResultOf<'saveChart'> {
  save(request, pngContent(request.base64), context);
  return { notes: [] };
}
