// An upgrade's pull request is judged by the Warrant that it replaces.
import { parseDocument } from 'yaml';
import { COPY_FILES } from '../../core/model/own-files.ts';
import { POLICY_PATH, type Policy } from '../../core/model/policy.ts';
import { pathMatcher } from '../../core/text/paths.ts';
import { listOf, unique } from '../../core/text/words.ts';
import { openObjectStore } from '../../sources/git/objects.ts';
import { findBase, resolveCommit } from '../../sources/git/revisions.ts';
import { type ActionCopy, readCopy } from '../setup/action-copy.ts';
import type { Project } from '../setup/project.ts';
import { isEarlier } from '../setup/versions.ts';

/** The release since which an admin's approval clears Warrant's own files. */
export const KNOWS_OWN_FILES = '0.2.0';

export interface BaseGate {
  copy: ActionCopy | null;
  /** Its policy lets everything pass. */
  advises: boolean;
}

export async function readBaseGate({ repository }: Project, base?: string): Promise<BaseGate> {
  const store = openObjectStore(repository.root);
  const tip = await findBase(store, base)
    .then((found) => found ?? resolveCommit(store, 'HEAD'))
    .finally(() => store.close());
  const paths = [POLICY_PATH, ...Object.values(COPY_FILES)];
  const read = (path: string): Promise<string> =>
    repository.git(['cat-file', 'blob', `${tip}:${path}`]).catch(() => '');
  const texts = await Promise.all(paths.map(read));
  const textOf = (path: string): string => texts[paths.indexOf(path)]?.replaceAll('\r\n', '\n') ?? '';
  return { copy: readCopy(textOf), advises: parseDocument(textOf(POLICY_PATH)).get('enforcement') === 'advise' };
}

export function knowsOwnFiles({ version }: ActionCopy): boolean {
  return version !== null && !isEarlier(version, KNOWS_OWN_FILES);
}

/** One comment that every release obeys. Paperwork would take a review and a test run that nobody made. */
export function approvingComment({ modes }: Policy): string[] {
  const { checks: _, ...ofTasks } = modes.ultra_light.gates;
  const needsTask = Object.values(ofTasks).some((value) => ![false, 'note', 'if_present'].includes(value));
  return [
    '/warrant mode ultra_light Upgrades Warrant',
    ...(needsTask ? ['/warrant waive plan Upgrades Warrant'] : []),
    '/warrant approve',
  ];
}

/** What the policy asks for beyond that comment by one Brain, as sentences. */
export function beyondOneComment(policy: Policy, paths: string[]): string[] {
  const floors = policy.floors.filter((floor) => paths.some(pathMatcher(floor.paths, 'ban')));
  // The copy's size alone can make a change high_risk.
  const modes = ['ultra_light' as const, 'high_risk' as const, ...floors.map(({ mode }) => mode)];
  const approvals = Math.max(...modes.map((mode) => policy.modes[mode].approvals));
  const groups = unique(floors.flatMap(({ brains }) => (brains ? listOf(brains, 5, 'or') : [])));
  return [
    ...(approvals > 1 ? [`This policy can ask for ${approvals} approvals there, each from another Brain.`] : []),
    ...groups.map((group) => `A floor also asks for the approval of ${group}.`),
    ...(policy.require_signature
      ? ['This policy asks for signatures: sign each line with `warrant sign`, and post each on its own.']
      : []),
  ];
}
