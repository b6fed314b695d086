import type { ScriptRunner } from './script-runners.ts';
import type { Words } from './script-words.ts';

/** A command that starts a runner, taken apart. */
export interface RunnerCall {
  /** Its words without the files, and without the options that clash. */
  start: string;
  files: Words;
  /** An option was left out, so the script cannot be run as it is. */
  isAltered: boolean;
  /** A word that stayed in `start` may be a file. */
  mayNameFiles: boolean;
}

export function takeApart(words: Words, runner: ScriptRunner): RunnerCall {
  const match = runner.start.exec(words.join(' '));
  const end = match ? match.index + match[0].length : 0;
  const length = words.findIndex((_, at) => words.slice(0, at + 1).join(' ').length >= end) + 1;
  const start = words.slice(0, length);
  const call = { files: [] as Words, isAltered: false, mayNameFiles: false };
  const rest = words.slice(length);
  for (const [at, word] of rest.entries()) {
    const before = rest[at - 1] ?? '';
    const isOption = word.startsWith('-');
    const isValue = !isOption && /^-[^=]+$/.test(before) && !runner.flags.test(before);
    if (runner.clashes?.test(isValue ? before : (word.split('=')[0] ?? ''))) call.isAltered = true;
    else if (isOption || isValue) {
      start.push(word);
      call.mayNameFiles ||= isValue && !runner.valued.test(before);
    } else call.files.push(word);
  }
  return { ...call, start: start.join(' ') };
}
