// A pull request on the sandbox, judged in this process by the code that the Action and the App share.
import { getOctokit } from '@actions/github';
import { stringify } from 'yaml';
import type { Bot } from '../../src/bot/evaluation.ts';
import { publishCheckRun, publishStatus } from '../../src/bot/publishers.ts';
import { reconcile, targetKey } from '../../src/bot/reconcile.ts';
import type { Target } from '../../src/bot/targets.ts';
import { createClient } from '../../src/sources/github/client.ts';
import { octokitTransport } from '../../src/sources/github/transport.ts';
import type { Files, Sandbox, SandboxOptions } from '../sandbox/index.ts';
import { sandboxForTest } from '../sandbox/start.ts';

export const [APPROVED, PLAN_APPROVED, HOLD] = ['brain:approved', 'brain:plan-approved', 'brain:hold'];
export const POLICY = '.github/warrant.yml';

/** Thirty numbered lines, some of them replaced. */
export function lines(edits: Record<number, string> = {}): string {
  return Array.from({ length: 30 }, (_, index) => `${edits[index] ?? `line ${index}`}\n`).join('');
}

export const SMALL_BASE = { 'notes.txt': lines() };
export const SMALL_CHANGE = { 'notes.txt': lines({ 2: 'fixed' }) };

export function botOn(github: Sandbox, token = 'warrant', overrides: Partial<Bot> = {}): Bot {
  const transport = octokitTransport(getOctokit(token, { baseUrl: github.url }));
  const client = createClient({ repository: github.repository, apiUrl: github.url, transport, retryPausesMs: [1, 1] });
  const publish = token === 'warrant' ? publishCheckRun : publishStatus;
  return { github: client, gates: 'all', comment: true, publish, overlapping: false, ...overrides };
}

/** Looks at a target and at all that follows from it, and gives the first outcome. */
export async function work(bot: Bot, first: Target) {
  const targets = new Map([[targetKey(first), first]]);
  const outcomes = [];
  for (const target of targets.values()) {
    outcomes.push(await reconcile(bot, target));
    for (const next of outcomes.at(-1)?.followUps ?? []) targets.set(targetKey(next), next);
  }
  return outcomes[0] as Awaited<ReturnType<typeof reconcile>>;
}

export function reportsOn(github: Sandbox, pull: number) {
  return github.comments(pull).filter(({ body, author }) => author.endsWith('[bot]') && /^<!-- \S+report/.test(body));
}

export function writesTo(github: Sandbox): string[] {
  const writes = github.requests.filter(({ method, path }) => method !== 'GET' && !path.endsWith('/graphql'));
  return writes.map(({ method, path }) => `${method} ${path}`);
}

export function handlesFor(github: Sandbox, pull: number, bot: Bot = botOn(github)) {
  /** Acts a minute later, well past the settle window. */
  const by = (login: string, options?: { via: string }) => {
    github.advance(60);
    return github.as(login, options);
  };
  async function judge(overrides: Partial<Bot> = {}) {
    const outcome = await work({ ...bot, ...overrides }, { kind: 'pull', number: pull });
    const verdict = outcome.evaluation?.kind === 'judged' ? outcome.evaluation.verdict : undefined;
    return {
      outcome,
      verdict,
      state: github.result(pull, overrides.gates === 'files' ? 'warrant/files' : 'warrant')?.state,
      mode: verdict?.mode.effective,
      codes: verdict?.obstructions.map(({ code }) => code) ?? [],
      gates: Object.fromEntries(verdict?.reasoning_path.map(({ gate, status }) => [gate, status]) ?? []),
      labels: github.labels(pull),
      report: reportsOn(github, pull)[0]?.body ?? '',
    };
  }
  return {
    github,
    pull,
    by,
    judge,
    async state(name?: string) {
      const { state } = await judge();
      return name ? github.result(pull, name)?.state : state;
    },
    approve: (login = 'reviewer-a') => by(login).label(pull, APPROVED),
    say: (login: string, text: string) => by(login).comment(pull, text),
    push: (files: Files, message?: string) => by('agent').commit(pull, files, { message }),
    moveBase: (files: Files) => by('owner').commit('main', files),
    reactions: (id: number) => github.comments(pull).find((comment) => comment.id === id)?.reactions,
    replyTo: (id: number) =>
      github.comments(pull).find(({ body }) => body.startsWith(`<!-- warrant:reply ${id} `))?.body,
  };
}

export interface StageOptions {
  base?: Files;
  /** Laid over the base's files as the policy. */
  policy?: object;
  /** By default an ultra_light one, which needs no task. */
  change?: Files;
  author?: string;
  branch?: string;
  fields?: { title?: string; body?: string; draft?: boolean };
  message?: string;
  token?: string;
  sandbox?: SandboxOptions;
}

export async function stage(options: StageOptions = {}) {
  const { base = SMALL_BASE, policy, change = SMALL_CHANGE, author = 'agent', branch = 'fix', message } = options;
  const files = { ...base, ...(policy && { [POLICY]: stringify(policy) }) };
  const github = await sandboxForTest({ files, ...options.sandbox });
  if (author.endsWith('[bot]')) github.addBot(author);
  github.as(author).commit(branch, change, { message });
  const pull = await github.as(author).open(branch, options.fields);
  return handlesFor(github, pull, botOn(github, options.token));
}

export type Stage = Awaited<ReturnType<typeof stage>>;

/** A pull request that a Brain's label has cleared. */
export async function cleared(options?: StageOptions): Promise<Stage> {
  const pr = await stage(options);
  await pr.approve();
  const { state, report } = await pr.judge();
  if (state !== 'success') throw new Error(`The approval did not clear the pull request:\n${report}`);
  return pr;
}

/** A policy under which the small change has this mode, with only these gates of the table. */
export function onlyGates(mode: string, ...kept: string[]) {
  const all = `plan self_review plan_review plan_approval plan_first scope contract checks acceptance optimization
    external_review release_check handoff`.split(/\s+/);
  const gates = Object.fromEntries(all.filter((gate) => !kept.includes(gate)).map((gate) => [gate, false]));
  return { floors: [{ paths: ['**'], mode }], modes: { [mode]: { gates } } };
}
