import { Command } from 'commander';
import { version } from '../../package.json';
import { UserError } from '../user-error';
import { addCommands } from './commands';
import { printable } from './print';
import { terminalProgress } from './progress';

// A reader such as `head` may close the pipe early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

const { progress, clear } = terminalProgress();
const program = new Command('mixlens')
  .description('How fast does a series forget its past?')
  .version(version)
  .showHelpAfterError('Run with --help for the options.');
addCommands(program, { progress, remember: (_key, compute) => compute() }, (text) => {
  clear();
  process.stdout.write(text);
});

program.parseAsync().catch((error: unknown) => {
  clear();
  const known = UserError.from(error);
  if (!known) throw error;
  const { line } = known.details;
  const place = line && !known.message.includes(`line ${line}`) ? ` (line ${line})` : '';
  process.stderr.write(printable(`mixlens: ${known.message}${place}\n`));
  process.exitCode = 1;
});
