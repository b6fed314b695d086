import { RESULT_NAMES } from '../core/model/pull.ts';
import type { GitHub } from '../sources/github/client.ts';
import { InconsistentReply } from '../sources/github/errors.ts';
import { allNodes, type Connection, PAGE_INFO } from '../sources/github/paging.ts';
import { readHead } from '../sources/github/pull-state.ts';
import { rereading } from '../sources/github/reread.ts';
import {
  type Bot,
  type Evaluation,
  evaluate,
  failureResult,
  publishOrPlain,
  resultOf,
  worstResult,
} from './evaluation.ts';
import { attempt, nothingToPublish, type ReconcileResult } from './outcome.ts';
import type { Result } from './publishers.ts';
import { type Reading, type Round, untilSettled } from './settle.ts';
import type { Target } from './targets.ts';

type QueueTarget = Extract<Target, { kind: 'queue' }>;

interface Entry {
  position: number;
  headCommit: { oid: string } | null;
  pullRequest: { number: number };
}

const QUERY = `query($owner: String!, $name: String!, $branch: String!, $after: String) { repository(owner: $owner, name: $name) {
  mergeQueue(branch: $branch) { entries(first: 100, after: $after) { ${PAGE_INFO} nodes { position headCommit { oid } pullRequest { number } } } } } }`;

async function queueEntries(github: GitHub, branch: string): Promise<Entry[]> {
  const page = async (after?: string): Promise<Connection<Entry>> => {
    const { data } = await github.graphql<{ repository: { mergeQueue: { entries: Connection<Entry> } | null } }>(
      QUERY,
      { branch, after },
    );
    return data.repository.mergeQueue?.entries ?? { nodes: [], pageInfo: { hasNextPage: false, endCursor: null } };
  };
  return (await allNodes(await page(), page)).sort((a, b) => a.position - b.position);
}

/** The entries up to a group. None if it was judged and has left the queue: a late event must not fail a merged commit. */
async function entriesOf({ github, gates }: Bot, { branch, sha }: QueueTarget): Promise<Entry[]> {
  const entries = await queueEntries(github, branch);
  if (!sha) return entries;
  const last = entries.findIndex((entry) => entry.headCommit?.oid === sha);
  if (last !== -1) return entries.slice(0, last + 1);
  const { contexts } = await readHead(github, sha);
  if (contexts.some((each) => (each.__typename === 'CheckRun' ? each.name : each.context) === RESULT_NAMES[gates]))
    return [];
  throw new InconsistentReply('the commit is not in the merge queue');
}

/** A group's commit holds every pull request ahead of it, and may be the only one that must pass, so all are judged. */
async function evaluateAndWrite(bot: Bot, target: QueueTarget): Promise<Round> {
  const { sha } = target;
  const { github } = bot;
  const name = RESULT_NAMES[bot.gates];
  const errors: unknown[] = [];
  const results = new Map<number, Result>();
  const evaluations = new Map<Result['state'], Evaluation>();
  const read: Reading[] = [];
  const passed: string[] = [];
  let outcome = nothingToPublish([], errors);
  try {
    for (const { headCommit, pullRequest } of await rereading(() => entriesOf(bot, target))) {
      const evaluation = await evaluate(bot, pullRequest.number);
      if (evaluation.kind === 'failed') errors.push(evaluation.error);
      if (evaluation.kind !== 'closed') {
        const own = resultOf(evaluation);
        results.set(pullRequest.number, own);
        evaluations.set(own.state, evaluation);
      }
      const result = worstResult(results);
      if (bot.overlapping && result?.state === 'success' && evaluation.state)
        read.push({ state: evaluation.state, labelled: [] });
      const viewer = evaluation.state?.viewer;
      if (!result || !headCommit || (sha && headCommit.oid !== sha)) continue;
      const contexts = await readHead(github, headCommit.oid).then(
        (head) => head.contexts,
        () => [],
      );
      const destination = { name, sha: headCommit.oid, shown: viewer ? { contexts, viewer } : undefined };
      const published = await attempt(errors, () => publishOrPlain(bot, destination, result));
      if (published && result.state === 'success') passed.push(headCommit.oid);
      outcome = { ...outcome, evaluation: evaluations.get(result.state), result, published };
    }
    return { ...outcome, read: passed.length > 0 ? read : [], passed };
  } catch (error) {
    errors.push(error);
    const result = failureResult(error);
    const published = sha !== undefined && (await attempt(errors, () => bot.publish(github, { name, sha }, result)));
    return { ...outcome, evaluation: { kind: 'failed', error }, result, published, read, passed };
  }
}

export function reconcileQueue(bot: Bot, target: QueueTarget): Promise<ReconcileResult> {
  return untilSettled(bot, () => evaluateAndWrite(bot, target));
}
