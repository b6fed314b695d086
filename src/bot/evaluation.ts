import { citesBase } from '../core/model/contract.ts';
import type { Policy } from '../core/model/policy.ts';
import { problemsOf } from '../core/model/problem.ts';
import { toSeconds } from '../core/model/pull.ts';
import { storedValue } from '../core/model/task.ts';
import type { Conclusion } from '../core/model/verdict.ts';
import { shorten } from '../core/text/words.ts';
import { type Judgement, judge } from '../core/verdict/judge.ts';
import { annotationsOf } from '../report/annotations.ts';
import { failureReport } from '../report/failure.ts';
import { headline } from '../report/headline.ts';
import { markdownText } from '../report/markdown-text.ts';
import { reportVerdict } from '../report/pipeline/verdict.ts';
import type { GitHub } from '../sources/github/client.ts';
import { GitHubError } from '../sources/github/errors.ts';
import { type LoadedPull, loadPull, type PullOptions } from '../sources/github/pull-snapshot.ts';
import type { PullState } from '../sources/github/pull-state.ts';
import {
  outsideBasis,
  passingNames,
  policyBasis,
  shownResults,
  WATCHES_BASE,
} from '../sources/github/shown-results.ts';
import { trunkOf } from '../sources/github/tips.ts';
import type { Sealer } from '../trust/seal/statement.ts';
import type { Destination, Publisher, Result } from './publishers.ts';
import { type Naming, namingOn } from './result-name.ts';

/** What the Action and the App give the code that they share. */
export interface Bot extends Pick<PullOptions, 'gates' | 'ownJob' | 'cache' | 'foreseen' | 'withoutPolicy'> {
  github: GitHub;
  publish: Publisher;
  comment: boolean;
  sealer?: Sealer;
  /** Runs for one pull request may overlap, so each must look again after it has written. */
  overlapping: boolean;
  /** Told of each pull request as soon as it is read, before anything is written. */
  onRead?(state: PullState): void;
}

export type JudgedPull = { kind: 'judged'; naming: Naming } & LoadedPull & Judgement;

export type Evaluation =
  | JudgedPull
  | { kind: 'closed'; state: PullState }
  /** Its repository has no policy of its own, and the App is set to skip those. */
  | { kind: 'skipped'; state: PullState }
  | { kind: 'failed'; error: unknown; state?: PullState; policy?: Policy; naming?: Naming };

export type OpenEvaluation = Exclude<Evaluation, { kind: 'closed' | 'skipped' }>;

export function hasResult(evaluation: Evaluation): evaluation is OpenEvaluation {
  return evaluation.kind === 'judged' || evaluation.kind === 'failed';
}

// Under the limits of both a comment and a check's summary, with room for a marker and the lines that lead in.
const MOST_REPORT_BYTES = 63_500;
const LONGEST_HEADLINE = 140;
const NO_POLICY = 'This repository has no policy of its own. `warrant init --app` writes one.';
const STATES: Record<Conclusion, Result['state']> = { clear: 'success', waiting: 'pending', obstructed: 'failure' };
const SEVERITY: Result['state'][] = ['success', 'pending', 'failure'];

/** Reads and judges, and writes nothing. It never throws: a failure is an outcome that must be published too. */
export async function evaluate(bot: Bot, number: number): Promise<Evaluation> {
  const { github, gates, ownJob, cache, foreseen, withoutPolicy, onRead } = bot;
  let known: { state?: PullState; policy?: Policy } = {};
  const namings = new Map<string, Promise<Naming>>();
  const namingOf = (state: PullState): Promise<Naming> => {
    const branch = trunkOf(state);
    const naming =
      namings.get(branch) ?? namingOn(github, gates, { branch, defaultBranch: state.defaultBranch }, cache);
    namings.set(branch, naming);
    return naming;
  };
  const onProgress: PullOptions['onProgress'] = (progress) => {
    known = progress;
    onRead?.(progress.state);
    // Asked beside the other reads. Its failure is met below.
    if (progress.state.state === 'OPEN') namingOf(progress.state).catch(() => {});
  };
  try {
    const loaded = await loadPull(github, number, {
      gates,
      ownJob,
      cache,
      foreseen,
      withoutPolicy,
      publishing: true,
      onProgress,
    });
    return 'snapshot' in loaded
      ? { kind: 'judged', ...loaded, naming: await namingOf(loaded.state), ...judge(loaded.snapshot) }
      : { kind: loaded.state.state === 'OPEN' ? 'skipped' : 'closed', state: loaded.state };
  } catch (error) {
    const naming = known.state && (await namingOf(known.state).catch(() => undefined));
    // A policy that only advises makes an error pass, which it may do under its own base's name alone.
    return { kind: 'failed', error, state: known.state, ...(naming && { naming, policy: known.policy }) };
  }
}

export function failureResult(error: unknown, policy?: Policy): Result {
  return {
    state: policy?.enforcement === 'advise' ? 'success' : 'failure',
    ...failureReport(problemsOf(error)),
    annotations: [],
    staleAt: 0,
    basis: policy?.enforcement === 'advise' ? policyBasis(policy) : undefined,
  };
}

export function resultOf(evaluation: OpenEvaluation, sealer?: Sealer): Result {
  if (evaluation.kind === 'failed') return failureResult(evaluation.error, evaluation.policy);
  const { verdict, snapshot, naming } = evaluation;
  const bannedWords = snapshot.policy.banned_words;
  try {
    const report = reportVerdict(verdict, { format: 'markdown', maxBytes: MOST_REPORT_BYTES, bannedWords });
    const state = verdict.enforcement === 'advise' ? 'success' : STATES[verdict.conclusion];
    const watchesBase = snapshot.tasks.some(({ task }) => citesBase(storedValue(task.contract)));
    const {
      policy,
      policyFacts: { baseProblems: problems },
    } = snapshot;
    const advice = naming.advice ?? (!policy.hasOwnFile && policy.enforcement === 'advise' ? NO_POLICY : undefined);
    return {
      state,
      headline: headline(verdict, bannedWords),
      markdown: advice ? `${markdownText(advice)}\n\n${report.text}` : report.text,
      annotations: annotationsOf(verdict, bannedWords),
      staleAt: verdict.recheck_at ? toSeconds(verdict.recheck_at) : undefined,
      basis: watchesBase ? WATCHES_BASE : state === 'success' ? policyBasis(snapshot.policy) : undefined,
      outside: outsideBasis(problems.length > 0 ? { ok: false, problems } : { ok: true, value: policy }),
      seal: sealer?.(verdict, report.result, { evaluated_at: snapshot.now, policy_source: 'base' }),
    };
  } catch (error) {
    return failureResult(error, snapshot.policy);
  }
}

/** Whether the commit may be showing a pass that this result is to replace. */
export function withdrawsPass({ gates }: Bot, { name, shown }: Destination, { state }: Result): boolean {
  return state !== 'success' && (!shown || passingNames(shown.contexts, gates).includes(name));
}

/** If GitHub refuses the words of a result, its state must still replace the old one. */
export async function publishOrPlain(bot: Bot, destination: Destination, result: Result): Promise<void> {
  const { publish, gates } = bot;
  // A commit with no result at all is worth a reserved request too, or nothing would say why it is stuck.
  const isFirstWord = result.state !== 'success' && shownResults(destination.shown?.contexts ?? [], gates).length === 0;
  const github = isFirstWord || withdrawsPass(bot, destination, result) ? bot.github.urgently() : bot.github;
  try {
    await publish(github, destination, result);
  } catch (error) {
    if (!(error instanceof GitHubError && [400, 413, 422].includes(error.status))) throw error;
    const words = "GitHub refused this result's text. Run `warrant check --pr` to read it.";
    const { state, basis, outside } = result;
    await publish(github, destination, { state, headline: words, markdown: words, annotations: [], basis, outside });
  }
}

export function isWorse(one: Result, other: Result): boolean {
  return SEVERITY.indexOf(one.state) > SEVERITY.indexOf(other.state);
}

/** A result belongs to a commit, so every pull request that rides on it has a say. The first of the worst wins. */
export function worstResult(results: Map<number, Result>): Result | null {
  const ranked = [...results].sort(
    ([a, one], [b, other]) => SEVERITY.indexOf(other.state) - SEVERITY.indexOf(one.state) || a - b,
  );
  const [number, worst] = ranked[0] ?? [];
  if (!worst || results.size === 1) return worst ?? null;
  const lead = `This commit carries pull requests ${[...results.keys()]
    .sort((a, b) => a - b)
    .slice(0, 20)
    .join(', ')}, and gets the worst of their verdicts: that of ${number}.`;
  return {
    ...worst,
    basis: ranked.some(([, { basis }]) => basis === WATCHES_BASE) ? WATCHES_BASE : worst.basis,
    headline: shorten(`Pull request ${number}: ${worst.headline}`, LONGEST_HEADLINE),
    markdown: `${lead}\n\n${worst.markdown}`,
  };
}
