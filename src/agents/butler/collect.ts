import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { allNames, type ChangedFile } from '../../core/model/files.ts';
import { listOf, unique } from '../../core/text/words.ts';
import { changedFiles } from '../../sources/git/diff.ts';
import { fromNulList } from './commits.ts';
import type { Intake } from './intake.ts';
import type { IntentHandler } from './job.ts';
import { obstruction, type RunObstruction } from './obstruction.ts';
import { protectedMatcher, protectedPathspecs } from './protected-paths.ts';
import { removeUnhidden, restore, stage, stageAll, type Worktree, writeTree } from './worktree.ts';

export interface CollectedWork {
  /** Everything as the Maid left it, and the paths that it changed. */
  left: { tree: string; paths: string[] };
  /** The work, once what the Maid had no right to change is put back. */
  tree: string;
  files: ChangedFile[];
  obstructions: RunObstruction[];
}

function failing(code: string, field: string, paths: string[], reason: string, next: string): RunObstruction[] {
  return paths.length > 0 ? [obstruction({ code, owner: 'maid', field, paths, reason, next })] : [];
}

function tampering(paths: string[]): RunObstruction[] {
  const reason = `The Maid changed ${listOf(paths)}. Approvals, evidence, reviews, plan documents and policy are not a Maid's to write, so that was undone.`;
  const next = 'Leave those files alone. If the plan must change, raise an obstruction.';
  return failing('protected_file_changed', 'warrant_required.authority_required', paths, reason, next);
}

function recreating(paths: string[]): RunObstruction[] {
  const reason = `The Maid wrote ${listOf(paths)}, which was kept from it as an excluded source. That was undone.`;
  return failing('excluded_source_written', 'contract.context_sources', paths, reason, 'Work without it.');
}

function unreadable(complaint: string | null): RunObstruction[] {
  const next = 'Remove what git cannot add, such as a repository inside the worktree.';
  const reason = `Part of the work cannot be read. ${complaint}`;
  return complaint ? [obstruction({ code: 'work_unreadable', owner: 'maid', field: 'actor', reason, next })] : [];
}

/** Takes the work from the files in the worktree. The Maid's own commits, index and ignore rules have no say. */
export async function collect(intake: Intake, job: IntentHandler, worktree: Worktree): Promise<CollectedWork> {
  const { repository, start, policy, task } = intake;
  const isProtected = protectedMatcher(policy, task);
  for (const name of Object.keys(job.handouts)) rmSync(join(worktree.root, name), { recursive: true, force: true });
  const recreated = removeUnhidden(worktree);
  const complaint = await stageAll(worktree);
  const ignored = fromNulList(await worktree.git(['ls-files', '-z', '--others', '--', ...protectedPathspecs(policy)]));
  // An ignored result.json would hide the obstruction that it raises.
  await stage(
    worktree,
    ignored.filter((path) => isProtected(path) || path === task.result.path),
  );

  const left = await writeTree(worktree);
  const changed = await changedFiles(repository, start, left);
  const paths = unique(allNames(changed));
  const tampered = paths.filter(isProtected);
  const forbidden = job.readOnly ? paths.filter((path) => !isProtected(path)) : [];
  await restore(worktree, start, [...tampered, ...forbidden]);
  const tree = tampered.length + forbidden.length > 0 ? await writeTree(worktree) : left;
  return {
    left: { tree: left, paths },
    tree,
    files: tree === left ? changed : await changedFiles(repository, start, tree),
    obstructions: [
      ...tampering(tampered),
      ...(job.readOnly && forbidden.length > 0 ? [job.readOnly(forbidden)] : []),
      ...recreating(recreated),
      ...unreadable(complaint),
    ],
  };
}
