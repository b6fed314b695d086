import { parentOf, stemOf } from '../../core/model/files.ts';
import { ONLY_PLACEHOLDER } from '../../core/model/step.ts';
import { shellWord, unique } from '../../core/text/words.ts';
import type { VerificationStep } from '../../generated/policy.ts';

/** Some test files, or the whole suite. */
export type TestSelection = string[] | 'all';

/** Linux takes 128 KiB in one argument, and the shell gets the command as one. */
const LONGEST_COMMAND = 30_000;

function wordsFor(placeholder: string, files: string[]): string[] {
  if (placeholder === 'folders') return unique(files.map((file) => `./${parentOf(file)}`));
  if (placeholder === 'names') return [unique(files.map(stemOf)).join(',')];
  return files.map((file) => (file.startsWith('-') ? `./${file}` : file));
}

/** The step's `only` where that can be used, else its `run`. */
export function commandFor({ run, only }: VerificationStep, selection: TestSelection): string {
  if (!only || selection === 'all') return run;
  const command = only.replace(ONLY_PLACEHOLDER, (_, name: string) =>
    wordsFor(name, selection).map(shellWord).join(' '),
  );
  return command.length > LONGEST_COMMAND ? run : command;
}
