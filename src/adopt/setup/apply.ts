import { existsSync, readdirSync, rmdirSync } from 'node:fs';
import { join } from 'node:path';
import { ancestorsOf } from '../../core/model/files.ts';
import { type Problem, problemsOf, WarrantError } from '../../core/model/problem.ts';
import { listOf, unique } from '../../core/text/words.ts';
import type { GitHub } from '../../sources/github/client.ts';
import { isTransient } from '../../sources/github/errors.ts';
import { writeWhole } from '../../system/write-whole.ts';

/** A change on GitHub. Running it gives the way to take it back. */
export interface SetupStep {
  what: string;
  run(): Promise<() => Promise<unknown>>;
}

export function creation(github: GitHub, what: string, list: string, body: object, name?: string): SetupStep {
  return {
    what,
    async run(): Promise<() => Promise<unknown>> {
      const { id } = await github.postOnce<{ id: number }>(list, body);
      return () => github.send('DELETE', `${list}/${encodeURIComponent(name ?? id)}`);
    },
  };
}

function writeOrLeaveNoTrace(root: string, writes: Record<string, string>): void {
  const folders = unique(Object.keys(writes).flatMap(ancestorsOf)).map((folder) => join(root, folder));
  const fresh = folders.filter((folder) => !existsSync(folder));
  try {
    writeWhole(root, writes);
  } catch (error) {
    for (const folder of fresh.reverse()) if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
    throw error;
  }
}

function leftOverProblem(leftOver: string[]): Problem {
  if (leftOver.length === 0) return { cause: 'Nothing was changed.', fix: 'Correct the above, then run this again.' };
  return {
    cause: `No file was written, but GitHub may have kept these steps: ${listOf(leftOver, 9)}.`,
    fix: 'Run this again to finish, or undo them in the settings of the repository.',
  };
}

/** All or nothing: GitHub's side goes first, and is taken back if a later step or the files fail. */
export async function applySetup(root: string, writes: Record<string, string>, steps: SetupStep[]): Promise<void> {
  const done: { what: string; undo(): Promise<unknown> }[] = [];
  try {
    for (const { what, run } of steps) done.push({ what, undo: await run() });
    writeOrLeaveNoTrace(root, writes);
  } catch (error) {
    // A request that got no clear answer may have been carried out.
    const leftOver = isTransient(error) ? [steps[done.length]?.what ?? ''] : [];
    for (const { what, undo } of done.reverse()) await undo().catch(() => leftOver.push(what));
    throw new WarrantError([...problemsOf(error), leftOverProblem(leftOver)]);
  }
}
