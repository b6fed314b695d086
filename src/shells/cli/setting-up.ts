// What `init` and `upgrade` share.
import { realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { InvalidArgumentError } from 'commander';
import type { MergeRange } from '../../adopt/replay/history.ts';
import { withoutBannedWords } from '../../adopt/replay/masked.ts';
import { progressBar } from '../../adopt/replay/progress.ts';
import { DEFAULT_LAST, replay } from '../../adopt/replay/replay.ts';
import { replaySummary } from '../../adopt/replay/text.ts';
import type { PolicyUnderTest } from '../../adopt/replay/variants.ts';
import type { Project } from '../../adopt/setup/project.ts';
import { describeProblem, type Parsed, problemsOf, WarrantError } from '../../core/model/problem.ts';
import { openObjectStore } from '../../sources/git/objects.ts';
import { findBase, resolveCommit } from '../../sources/git/revisions.ts';
import type { GitHub } from '../../sources/github/client.ts';
import { print, warn } from './output.ts';

export function installedBundles(): string {
  return dirname(realpathSync(process.argv[1] ?? ''));
}

export function parseAction(value: string): string {
  if (/^[\w-]+\/[\w./-]+@[\w./-]+$/.test(value)) return value;
  throw new InvalidArgumentError('Write it as OWNER/REPO@REF.');
}

/** The set-up does not depend on the history, so a failure to read it is only a warning. */
export async function fromHistory<T>(
  { repository }: Project,
  base: string | undefined,
  read: (history: MergeRange) => Promise<T>,
): Promise<Parsed<T>> {
  const store = openObjectStore(repository.root);
  try {
    const tip = (await findBase(store, base)) ?? (await resolveCommit(store, 'HEAD'));
    return { ok: true, value: await read({ repository, store, tip, last: DEFAULT_LAST }) };
  } catch (error) {
    return { ok: false, problems: problemsOf(error) };
  } finally {
    store.close();
  }
}

export async function showReplay(
  project: Project,
  { policy, variants }: PolicyUnderTest,
  github: GitHub | null,
  base?: string,
): Promise<void> {
  const request = { policy, variants, github, policySource: 'this policy', onProgress: progressBar(process.stderr) };
  const result = await fromHistory(project, base, (history) => replay({ ...history, ...request }));
  if (result.ok) print(`${replaySummary(withoutBannedWords(result.value, policy.banned_words))}\n\n`);
  else warn(`Past merges were not replayed. ${result.problems.map(describeProblem).join(' ')}`);
}

export async function confirmed(): Promise<boolean> {
  if (!process.stdin.isTTY) {
    const cause = 'There is no terminal to ask on, so nothing was changed.';
    throw new WarrantError({ cause, fix: 'Add --yes to make these changes.' });
  }
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('')));
  const answer = await Promise.race([terminal.question('Make these changes? [y/N] ').catch(() => ''), closed]);
  terminal.close();
  return /^y(es)?$/i.test(answer.normalize('NFKC').trim());
}
