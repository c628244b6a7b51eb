import { type Command, InvalidArgumentError } from 'commander';
import type { AnalysisDefinition } from '../contract/analyses';
import type { ExportKind } from '../contract/protocol';
import { UserError } from '../contract/user-error';

export const STANDARD_OUTPUT = '-';

export interface Outputs {
  json: boolean;
  force: boolean;
  exports: { kind: ExportKind; target: string }[];
}

function outputName(name: string): string {
  if (name === '') throw new InvalidArgumentError('It must name a file.');
  if (name.startsWith('-') && name !== STANDARD_OUTPUT)
    throw new InvalidArgumentError(`It must name a file, and that is a flag. For a file, write ./${name}.`);
  return name;
}

/** Gives the command its output flags, and returns a function that collects them once it is parsed. */
export function addOutputFlags(command: Command, { tables }: AnalysisDefinition): () => Outputs {
  const exports: AnalysisDefinition['tables'] = {
    html: { label: 'Report', description: 'Write a self-contained HTML report.' },
    ...tables,
  };
  command.optionsGroup('Output (a file named - is standard output):');
  command.option('--json', 'Print the whole report as JSON.');
  for (const [kind, { description }] of Object.entries(exports))
    command.option(`--${kind} <file>`, description, outputName);
  command.option('--force', 'Replace a file that is not an earlier export of the same kind.');

  return () => {
    const given = command.opts();
    const wanted = Object.entries(exports).filter(([kind]) => given[kind] !== undefined);
    for (const [kind, { needs }] of wanted)
      if (needs && given[needs] === undefined) throw new UserError(`--${kind} needs --${needs}.`);
    const printed = wanted.filter(([kind]) => given[kind] === STANDARD_OUTPUT);
    if (printed.length + Number(Boolean(given.json)) > 1)
      throw new UserError('Two outputs cannot both go to standard output.');
    return {
      json: Boolean(given.json),
      force: Boolean(given.force),
      exports: wanted.map(([kind]) => ({ kind: kind as ExportKind, target: given[kind] })),
    };
  };
}
