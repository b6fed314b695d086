import type { KeyObject } from 'node:crypto';
import type { Bot } from '../../bot/evaluation.ts';
import type { ReconcileResult } from '../../bot/outcome.ts';
import { publishStatus } from '../../bot/publishers.ts';
import { descriptionIn, pullTarget, type Target, targetsOf } from '../../bot/targets.ts';
import { orThrow, type Parsed } from '../../core/model/problem.ts';
import { orgPolicyIn } from '../../formats/policy/parent-address.ts';
import { type Budgets, keepingReserve, learnRateLimit } from '../../sources/github/budget.ts';
import { createClient } from '../../sources/github/client.ts';
import type { Transport } from '../../sources/github/transport.ts';
import { parseKey } from '../../trust/seal/keys.ts';
import { type Sealer, sealerFor } from '../../trust/seal/statement.ts';
import { workThrough } from './agenda.ts';
import type { ActionInputs } from './inputs.ts';
import { finishJob } from './job.ts';

/** Somebody waits for these, and they are few. Their job learns the rate limit from its first two requests. */
const ACTS_OF_PEOPLE = /^(?:pull_request|issue_comment)/;

function firstTargets({ event, payload, failJob }: ActionInputs): Target[] {
  const targets = targetsOf(event, payload);
  // A job that shows on the pull request must not pass merely because its event changed nothing.
  return targets.length === 0 && failJob ? pullTarget(payload.pull_request?.number, payload.pull_request) : targets;
}

function subjectsOf(first: Target[], outcomes: ReconcileResult[]): ReconcileResult[] {
  if (first.some(({ kind }) => ['all', 'base', 'issue'].includes(kind))) return [];
  return first.some(({ kind }) => kind === 'commit') ? outcomes : outcomes.slice(0, first.length);
}

/** A bad key fails each result as it is sealed. Stopping at once would leave an outdated pass standing. */
function sealerOrFailure(key: Parsed<KeyObject>): Sealer {
  return (...sealed: Parameters<Sealer>): ReturnType<Sealer> => sealerFor(orThrow(key))(...sealed);
}

export async function runAction(inputs: ActionInputs, transport: Transport, env: NodeJS.ProcessEnv): Promise<void> {
  const { repository, apiUrl, gates, comment, ownJob, failJob } = inputs;
  const budgets: Budgets = {};
  const limited = keepingReserve(transport, budgets);
  const github = createClient({ repository, apiUrl, transport: limited, orgPolicy: orThrow(orgPolicyIn(env)) });
  const bot: Bot = { github, gates, comment, ownJob, cache: new Map(), publish: publishStatus, overlapping: true };
  bot.foreseen = descriptionIn(inputs.payload);
  const sealKey = inputs.sealKey ? parseKey(inputs.sealKey, 'private', 'The input `seal-key`') : null;
  if (sealKey) bot.sealer = sealerOrFailure(sealKey);
  const first = firstTargets(inputs);
  if (first.length > 0 && !ACTS_OF_PEOPLE.test(inputs.event)) await learnRateLimit(limited);
  const outcomes = await workThrough(bot, first, { budgets, retrySeconds: inputs.retryMinutes * 60 });
  finishJob(outcomes, { failJob, subjects: subjectsOf(first, outcomes) }, env);
  if (sealKey) orThrow(sealKey);
}
