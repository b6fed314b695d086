import type { Finding } from '../model/gate.ts';
import { changedPaths, type Snapshot } from '../model/snapshot.ts';
import { globMatcher } from '../text/glob.ts';
import { listOf } from '../text/words.ts';

const TESTS = ['**/{test,tests,__tests__}/**', '**/*.{test,spec}.*', '**/*_test.*', '**/test_*.py'];
const WORKFLOWS = ['.github/{workflows,actions}/**'];
const AGENT_INSTRUCTIONS = [
  '**/{AGENTS,CLAUDE,GEMINI}.md',
  '**/.{cursorrules,goosehints,windsurfrules}',
  '.github/copilot-instructions.md',
  '.github/{instructions,warrant}/**',
  '.{claude,codex,cursor,gemini}/**',
  '.kiro/steering/**',
];

const EMPTY_CHANGE: Finding = {
  status: 'note',
  code: 'empty_change',
  owner: 'maid',
  reason: 'Nothing differs from the base, so there was nothing to judge.',
  next: 'If the work is committed on the base branch itself, name where it began with --base REF.',
};

function note(code: string, paths: string[], reason: string, next: string): Finding[] {
  return paths.length > 0
    ? [{ status: 'note', code, owner: 'brain', paths, reason: `${reason} ${listOf(paths)}.`, next }]
    : [];
}

/** Edits that weaken the very things a reviewer relies on. */
export function fileNotes(snapshot: Snapshot): Finding[] {
  const changed = changedPaths(snapshot);
  const isTest = globMatcher(TESTS);
  const gone = snapshot.files.flatMap(({ status, path, previousPath }) => {
    if (status === 'removed') return [path];
    return previousPath && !isTest(path) ? [previousPath] : [];
  });
  const instructions = changed.filter(globMatcher(AGENT_INSTRUCTIONS, { ignoreCase: true }));
  return [
    ...(snapshot.files.length === 0 && !snapshot.pull ? [EMPTY_CHANGE] : []),
    ...note(
      'tests_deleted',
      gone.filter(isTest),
      'The change deletes tests:',
      'Check that what they covered is gone or still tested.',
    ),
    ...note(
      'workflow_changed',
      changed.filter(globMatcher(WORKFLOWS)),
      'The change edits CI:',
      'Check that no check became weaker.',
    ),
    ...note(
      'agent_instructions_changed',
      instructions,
      'The change edits what agents are told:',
      'Read it: later work will follow it.',
    ),
  ];
}
