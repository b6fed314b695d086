import {
  AGENT_INSTRUCTIONS,
  AGENT_SETTINGS,
  CI_FILES,
  DEPENDENCY_FILES,
  EDITOR_SETTINGS,
  HOOK_FILES,
  PERMISSION_FILES,
  PLUGIN_MANIFESTS,
} from '../model/file-kinds.ts';
import type { Finding } from '../model/gate.ts';
import { changedPaths, type Snapshot } from '../model/snapshot.ts';
import { globMatcher } from '../text/glob.ts';
import { pathMatcher } from '../text/paths.ts';
import { listOf } from '../text/words.ts';

const EMPTY_CHANGE: Finding = {
  status: 'note',
  code: 'empty_change',
  owner: 'maid',
  reason: 'Nothing differs from the base, so there was nothing to judge.',
  next: 'If the work is committed on the base branch itself, name where it began with --base REF.',
};

function note(code: string, paths: string[], what: string, next: string): Finding[] {
  const reason = `The change ${what}: ${listOf(paths)}.`;
  return paths.length > 0 ? [{ status: 'note', code, owner: 'brain', paths, reason, next }] : [];
}

/** Edits that weaken the very things a reviewer relies on. */
export function fileNotes(snapshot: Snapshot): Finding[] {
  const changed = changedPaths(snapshot);
  const among = (globs: readonly string[]): string[] => changed.filter(globMatcher(globs));
  // These are matched as a floor is, since most have one.
  const isCi = pathMatcher(CI_FILES, 'ban');
  const isSetting = pathMatcher([...AGENT_SETTINGS, ...PLUGIN_MANIFESTS], 'ban');
  const isHook = pathMatcher([...HOOK_FILES, ...EDITOR_SETTINGS], 'ban');
  // Agents run on file systems that ignore letter case too.
  const instructions = changed.filter(pathMatcher(AGENT_INSTRUCTIONS, 'ban'));
  return [
    ...(snapshot.files.length === 0 && !snapshot.pull ? [EMPTY_CHANGE] : []),
    ...note('workflow_changed', changed.filter(isCi), 'edits CI', 'Check that no check became weaker.'),
    ...note(
      'permissions_changed',
      among(PERMISSION_FILES),
      'edits who may approve or merge',
      'Check who gains a right, and who loses one.',
    ),
    ...note(
      'agent_settings_changed',
      changed.filter(isSetting),
      "edits agents' settings",
      'Check what it lets an agent run.',
    ),
    ...note(
      'hooks_changed',
      changed.filter(isHook),
      'edits what git, an editor or a dev container runs',
      "Check each command: it will run on other people's machines.",
    ),
    ...note(
      'agent_instructions_changed',
      instructions.filter((path) => !isSetting(path)),
      'edits what agents are told',
      'Read it: later work will follow it.',
    ),
    ...note(
      'dependencies_changed',
      among([...DEPENDENCY_FILES, '.gitmodules']),
      'edits manifests or lock files',
      'Check any dependency or install script that it adds.',
    ),
  ];
}
