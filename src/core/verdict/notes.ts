import { waiverSummary } from '../approvals/waivers.ts';
import type { Authority } from '../model/authority.ts';
import type { Finding } from '../model/gate.ts';
import { isAbove } from '../model/mode.ts';
import type { CommandEvent } from '../model/pull.ts';
import { changedPaths, type Snapshot } from '../model/snapshot.ts';
import { globMatcher } from '../text/glob.ts';
import { listOf } from '../text/words.ts';
import type { ComputedMode } from './mode.ts';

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

export function modeNotes({ declared, mode, reasons }: ComputedMode): Finding[] {
  if (!declared || !isAbove(mode, declared)) return [];
  const reason = `The plan declares ${declared}, but the change is ${mode}: ${reasons.join('; ')}.`;
  return [
    {
      status: 'note',
      code: 'mode_raised',
      owner: 'maid',
      reason,
      next: `Meet the gates of ${mode}, or make the change smaller.`,
    },
  ];
}

/** A waiver or plan approval that counted once and no longer does should not vanish without a word. */
export function lapseNotes({ refused, acts, waivers }: Authority): Finding[] {
  const latest = new Map<string, string>();
  const isGivenAgain = (event: CommandEvent): boolean =>
    waiverSummary(event).some((old) => waivers.some(({ kind, target }) => kind === old.kind && target === old.target));
  for (const [event, { code, why }] of refused) {
    if (event.kind === 'command' && code !== 'not_a_brain' && !isGivenAgain(event))
      latest.set(`\`/warrant ${event.command.name}\` by ${event.actor.login}`, why);
  }
  for (const { kind, event, refusal } of acts) {
    const what = `The plan approval by ${event.actor.login}`;
    if (kind === 'plan' && refusal) latest.set(what, refusal.why);
    else if (kind === 'plan') latest.delete(what);
  }
  return [...latest].slice(-5).map(([what, why]) => ({
    status: 'note',
    code: 'act_not_counted',
    owner: 'brain',
    reason: `${what} does not count: ${why}.`,
    next: 'A Brain can give it again if it is still needed.',
  }));
}
