// What a run leaves on its job: log, annotations, summary, outputs and exit status.
import { appendFileSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { error, info, notice, setFailed, setOutput, warning } from '@actions/core';
import type { ReconcileResult } from '../../bot/outcome.ts';
import type { Result } from '../../bot/publishers.ts';
import { describeProblem, problemsOf } from '../../core/model/problem.ts';
import { printable } from '../../core/text/printable.ts';
import { writeWhole } from '../../system/write-whole.ts';

const ANNOTATE = { failure: error, warning, notice };
const MOST_SUMMARY_BYTES = 1024 * 1024;

export function describeError(failure: unknown): string {
  return printable(problemsOf(failure).map(describeProblem).join(' '));
}

export function writeSummary(results: Pick<Result, 'markdown'>[], env: NodeJS.ProcessEnv): void {
  let room = MOST_SUMMARY_BYTES;
  const fitting = results
    .map(({ markdown }) => `${markdown}\n\n`)
    .filter((text) => {
      room -= Buffer.byteLength(text);
      return room >= 0;
    });
  if (env.GITHUB_STEP_SUMMARY) appendFileSync(env.GITHUB_STEP_SUMMARY, fitting.join(''));
}

function setOutputs({ evaluation, result }: ReconcileResult, env: NodeJS.ProcessEnv): void {
  if (evaluation?.kind !== 'judged') return void setOutput('conclusion', 'error');
  const { verdict } = evaluation;
  const folder = mkdtempSync(join(env.RUNNER_TEMP || tmpdir(), 'warrant-'));
  writeWhole(folder, { 'verdict.json': `${JSON.stringify(verdict, null, 2)}\n` });
  // Another pull request with the same head may hold this one back.
  const heldBack = verdict.conclusion === 'clear' && result?.state !== 'success';
  setOutput('conclusion', heldBack ? (result?.state === 'pending' ? 'waiting' : 'obstructed') : verdict.conclusion);
  setOutput('mode', verdict.mode.effective);
  setOutput('verdict-file', join(folder, 'verdict.json'));
  if (!result?.seal) return;
  writeWhole(folder, { 'seal.json': result.seal.text });
  setOutput('seal-file', join(folder, 'seal.json'));
}

export interface JobRules {
  failJob: boolean;
  /** What the event was about. Other pull requests and merge groups do not speak for the job. */
  subjects: ReconcileResult[];
}

type PublishedResult = ReconcileResult & { result: Result };

function withResults(outcomes: ReconcileResult[]): PublishedResult[] {
  return outcomes.filter((outcome): outcome is PublishedResult => outcome.result !== null);
}

function blocks({ result }: PublishedResult): boolean {
  return result.state !== 'success';
}

export function finishJob(outcomes: ReconcileResult[], { failJob, subjects }: JobRules, env: NodeJS.ProcessEnv): void {
  const [shown, own] = [withResults(outcomes), withResults(subjects)];
  const main = own.find(blocks) ?? own[0];
  for (const { evaluation, result } of shown)
    info(`Pull request ${evaluation?.state?.number ?? '?'}: ${printable(result.headline)}`);
  for (const failure of new Set(outcomes.flatMap(({ errors }) => errors.map(describeError)))) warning(failure);
  writeSummary(
    shown.map(({ result }) => result),
    env,
  );
  if (main) setOutputs(main, env);
  for (const { path, line, endLine, level, title, message } of main?.result.annotations ?? []) {
    ANNOTATE[level](message, { file: path, startLine: line, endLine, title });
  }
  // If the block could not be published, the job's own status is all that is left to say so.
  const failing = (failJob && own.find(blocks)) || shown.filter(blocks).find(({ published }) => !published);
  const unlooked = outcomes.find(({ result, errors, passMayStand }) => (!result || passMayStand) && errors.length > 0);
  if (failing) setFailed(printable(failing.result.headline));
  else if (unlooked) setFailed(describeError(unlooked.errors[0]));
  else if (shown.length === 0) info('No open pull request needs a new verdict.');
}
