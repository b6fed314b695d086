// The results of Warrant that a commit shows now.
import type { Policy } from '../../core/model/policy.ts';
import type { Parsed } from '../../core/model/problem.ts';
import { isOwnResult } from '../../core/model/pull.ts';
import type { Snapshot } from '../../core/model/snapshot.ts';
import { sha256 } from '../../system/hash.ts';
import type { CheckRunNode, StatusNode } from './check-query.ts';

export type ResultNode =
  | Pick<CheckRunNode, '__typename' | 'databaseId' | 'name' | 'conclusion' | 'detailsUrl'>
  | Pick<StatusNode, '__typename' | 'context' | 'state' | 'targetUrl'>;

export interface ShownResult {
  name: string;
  state: 'success' | 'pending' | 'failure';
  /** The pull request that it was published for. */
  link: string;
  isOpenRun: boolean;
  /** What it says of the base that it rests on, if anything. */
  basis?: string;
}

// A basis is the fragment of the result's link. A status has no other room for it.
/** Any push to the base can outdate the result. */
export const WATCHES_BASE = 'watches-base';

/** The result holds while the base has this policy. */
export function policyBasis({ hash }: Policy): string {
  return `policy-${hash.slice(-8)}`;
}

/** Stands for a policy that can change with no push to its repository. Any other has none. */
export function outsideBasis(policy: Parsed<Policy>): string | undefined {
  if (!policy.ok) return sha256(JSON.stringify(policy.problems)).slice(-16);
  const { parents, hasOwnFile, enforcement, hash } = policy.value;
  const isOutside = parents.length > 0 || (!hasOwnFile && enforcement === 'advise');
  return isOutside ? sha256(hash + enforcement).slice(-16) : undefined;
}

const STATES: Record<string, ShownResult['state']> = { SUCCESS: 'success', PENDING: 'pending' };

function shownResult(node: ResultNode): ShownResult {
  const isRun = node.__typename === 'CheckRun';
  const [link = '', basis] = ((isRun ? node.detailsUrl : node.targetUrl) ?? '').split('#');
  return {
    name: isRun ? node.name : node.context,
    state: STATES[isRun ? (node.conclusion ?? 'PENDING') : node.state] ?? 'failure',
    link,
    isOpenRun: isRun && node.conclusion === null,
    basis,
  };
}

/** Of check runs with one name, the newest counts. */
export function shownResults(nodes: ResultNode[], gates: Snapshot['gates']): ShownResult[] {
  const idOf = (node: ResultNode): number => (node.__typename === 'CheckRun' ? node.databaseId : 0);
  const newest = new Map<string, ShownResult>();
  for (const node of nodes.toSorted((a, b) => idOf(a) - idOf(b))) {
    const result = shownResult(node);
    if (isOwnResult(result.name, gates)) newest.set(`${node.__typename} ${result.name}`, result);
  }
  return [...newest.values()];
}

export function passingNames(nodes: ResultNode[], gates: Snapshot['gates']): string[] {
  return shownResults(nodes, gates).flatMap(({ name, state }) => (state === 'success' ? name : []));
}
