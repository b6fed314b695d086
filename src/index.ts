// The library: the same evaluation, prompts and App that the command line uses.
import type { ApplicationFunctionOptions, Probot } from 'probot';
import { type AssembledPrompt, assemblePrompt as assemble } from './agents/prompt/assemble.ts';
import { expectedMode } from './agents/prompt/expected-mode.ts';
import { localBriefing } from './agents/prompt/local.ts';
import type { Phase } from './agents/prompt/phases.ts';
import type { Mode } from './core/model/mode.ts';
import type { Verdict } from './core/model/verdict.ts';
import { judge } from './core/verdict/judge.ts';
import { reportVerdict } from './report/pipeline/verdict.ts';
import { localSnapshot } from './sources/snapshot/local.ts';

export { type Problem, WarrantError } from './core/model/problem.ts';
export type { Conclusion, GateId, Obstruction } from './core/model/verdict.ts';
export type { AssembledPrompt, Mode, Phase, Verdict };

export interface EvaluateOptions {
  /** A folder of the repository. Default: the current one. */
  cwd?: string;
  base?: string;
  /** Default: the working tree. */
  head?: string;
  tasks?: string[];
  /** In place of the base's policy. */
  policyFile?: string;
}

/** Judges a local change, as `warrant check` does. Throws a `WarrantError` if it cannot. */
export async function evaluate(options: EvaluateOptions = {}): Promise<Verdict> {
  const { snapshot } = await localSnapshot({ ...options, cwd: options.cwd ?? process.cwd() });
  return judge(snapshot).verdict;
}

/** Judges `OWNER/REPO#N` and writes nothing. The token and address default to GITHUB_TOKEN and GITHUB_API_URL. */
export async function evaluatePullRequest(
  reference: string,
  options: { token?: string; apiUrl?: string } = {},
): Promise<Verdict> {
  const { pullSnapshot } = await import('./sources/github/named-pull.ts');
  const { token = process.env.GITHUB_TOKEN, apiUrl = process.env.GITHUB_API_URL } = options;
  const env = { ...process.env, GITHUB_TOKEN: token, GITHUB_API_URL: apiUrl };
  return judge(await pullSnapshot(reference, { env })).verdict;
}

export function renderReport(verdict: Verdict, format: 'text' | 'markdown' | 'html' | 'json' = 'text'): string {
  return reportVerdict(verdict, { format }).text;
}

export interface PromptOptions extends Pick<EvaluateOptions, 'cwd' | 'base'> {
  phase: Phase;
  /** Default: the one that the gate will use. */
  mode?: Mode;
  model?: string;
}

/** An agent's briefing for a task, as `warrant prompt` gives it. */
export async function assemblePrompt(
  task: string,
  options: PromptOptions,
): Promise<AssembledPrompt & { warnings: string[] }> {
  const { cwd = process.cwd(), base, phase, model } = options;
  const { warnings, ...briefing } = await localBriefing({ cwd, base }, task);
  const mode = options.mode ?? expectedMode(briefing.task, briefing.policy, briefing.verdict);
  return { ...assemble({ ...briefing, mode, phase, model }), warnings };
}

/** The App, to load into a Probot server of your own. */
export async function probotApp(probot: Probot, options: ApplicationFunctionOptions): Promise<void> {
  await (await import('./shells/app/index.ts')).probotApp(probot, options);
}
