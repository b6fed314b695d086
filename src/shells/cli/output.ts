import { offlineWords, type Policy } from '../../core/model/policy.ts';
import { problemsOf } from '../../core/model/problem.ts';
import { printable } from '../../core/text/printable.ts';

export const OBSTRUCTED = 1;
export const CANNOT_EVALUATE = 2;

export function print(text: string): void {
  process.stdout.write(text.endsWith('\n') ? text : `${text}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

export function warn(text: string): void {
  process.stderr.write(`warning: ${printable(text)}\n`);
}

export function warnIfOffline(policy: Policy): void {
  for (const words of offlineWords(policy)) warn(words);
}

export function printProblems(error: unknown): void {
  for (const { path, line, cause, fix } of problemsOf(error)) {
    const place = path ? `${printable(path)}${line ? `:${line}` : ''}: ` : '';
    process.stderr.write(`error: ${place}${printable(cause)}\n  fix: ${printable(fix)}\n`);
  }
}

export function usesColour(stream: NodeJS.WriteStream = process.stdout): boolean {
  if (process.env.NO_COLOR) return false;
  return process.env.FORCE_COLOR ? process.env.FORCE_COLOR !== '0' : stream.isTTY === true;
}
