import { Command } from 'commander';
import { version } from '../../package.json';
import { analysisNames } from '../contract/analyses';
import { addCommand } from './commands';

export function runProgram(): void {
  // A reader such as `head` may close the pipe early, which is no fault.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

  const program = new Command('mixlens')
    .description('How fast does a series forget its past?')
    .version(version)
    .showHelpAfterError('Run with --help for the options.');
  for (const name of analysisNames) addCommand(program, name);

  // `mixing --all-columns` is another spelling of `columns`.
  program.commands
    .find((command) => command.name() === 'mixing')!
    .optionsGroup('Analysis:')
    .option(
      '--all-columns',
      'List every column with its ESS, R-hat and memory. See "mixlens columns --help".',
    );
  const [command, ...rest] = process.argv.slice(2);
  const allColumns = command === 'mixing' && rest.includes('--all-columns');
  const words = allColumns
    ? ['columns', ...rest.filter((word) => word !== '--all-columns')]
    : process.argv.slice(2);
  void program.parseAsync(words, { from: 'user' });
}
