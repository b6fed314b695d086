import { Command, CommanderError } from 'commander';
import { VERSION } from '../../generated/version.ts';
import { COMMANDS } from './commands.ts';
import { CANNOT_EVALUATE, printProblems } from './output.ts';

export async function runProgram(): Promise<void> {
  const program = new Command('warrant')
    .description('A merge gate: a plan, an approval of exactly that content, and fresh evidence.')
    .version(VERSION)
    .showHelpAfterError('Run it with --help for usage.')
    .exitOverride();

  // A reader such as `head` may close the pipe early; the exit status must still be the verdict's.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') process.exitCode = CANNOT_EVALUATE;
  });

  // Node's own handler would print a stack trace and exit with 1, which means "obstructed".
  process.on('uncaughtException', (error) => {
    printProblems(error);
    process.exit(CANNOT_EVALUATE);
  });

  try {
    // Only the command in use is loaded, which keeps start-up short.
    const asked = process.argv[2] ?? '';
    const loaders = Object.entries(COMMANDS).filter(([name]) => name === asked || !Object.hasOwn(COMMANDS, asked));
    for (const [name, load] of loaders) (await load()).define(program.command(name));
    await program.parseAsync();
  } catch (error) {
    if (!(error instanceof CommanderError)) printProblems(error);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : CANNOT_EVALUATE;
  }
}
