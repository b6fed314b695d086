import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { parse } from 'yaml';
import { PROJECT_ROOT } from '../project.ts';
import { DEFAULT_BRANCH, ORG, type World } from '../state/model.ts';
import { fullName, tipOf } from '../state/refs.ts';
import { builtFile } from './app.ts';

export type ActionOptions = {
  inputs?: Record<string, string>;
  env?: Record<string, string | undefined>;
  node?: string;
  /** Default: the project's `action.yml`. */
  manifest?: string;
  /** Default: the manifest's `runs.main`. */
  main?: string;
  token?: string;
  /** Uses the URLs of GitHub Enterprise Server. */
  enterprise?: boolean;
  workflow?: string;
  job?: string;
  runId?: number;
  /** Fills the workspace, as an earlier step would. */
  checkOut?: (workspace: string) => void;
  onOutput?: (text: string, pid: number) => void;
  /** Kills the process, as cancelling a run does. */
  signal?: AbortSignal;
};

export type ActionRun = {
  event: string;
  payload: any;
  exitCode: number | null;
  stdout: string;
  stderr: string;
  outputs: Record<string, string>;
  summary: string;
};

export const [WORKFLOW, JOB] = ['Warrant', 'gate'];

// A fault that a test never lifts would otherwise keep the job trying for minutes.
const IMPATIENT = { 'retry-minutes': '0' };

export function readAction(options: ActionOptions): { main: string; inputs: Record<string, string> } {
  const path = resolve(PROJECT_ROOT, options.manifest ?? 'action.yml');
  const manifest = existsSync(path) ? parse(readFileSync(path, 'utf8')) : {};
  const defaults = Object.entries<any>(manifest.inputs ?? {}).map(([name, input]) => [
    name,
    String(input.default ?? ''),
  ]);
  return {
    main: builtFile(options.main ?? resolve(dirname(path), manifest.runs?.main ?? 'dist/action.js')),
    inputs: {
      ...Object.fromEntries(defaults),
      'github-token': options.token ?? 'actions',
      ...IMPATIENT,
      ...options.inputs,
    },
  };
}

/** Only a few events run on the pull request's side. The rest run on the default branch. */
function checkedOut(world: World, event: string, payload: any): { GITHUB_REF: string; GITHUB_SHA?: string } {
  if (event === 'merge_group')
    return { GITHUB_REF: payload.merge_group?.head_ref, GITHUB_SHA: payload.merge_group?.head_sha };
  if (event === 'push') return { GITHUB_REF: payload.ref, GITHUB_SHA: payload.after };
  const onPull = event === 'pull_request' || event === 'pull_request_review';
  const GITHUB_REF = onPull ? `refs/pull/${payload.pull_request?.number}/merge` : `refs/heads/${DEFAULT_BRANCH}`;
  return { GITHUB_REF, GITHUB_SHA: tipOf(world.repo, DEFAULT_BRANCH) };
}

/** The folders, files and environment that a runner gives one step. */
export function prepareAction(world: World, root: string, event: string, payload: any, options: ActionOptions) {
  const token = options.token ?? 'actions';
  const { main, inputs } = readAction({
    ...options,
    token: world.callers.get(token + world.tokenSuffix)?.token ?? token,
  });
  const dir = join(root, 'runs', String(world.nextId()));
  const [workspace, temp] = [join(dir, 'workspace'), join(dir, 'temp')];
  const files = {
    GITHUB_EVENT_PATH: join(dir, 'event.json'),
    GITHUB_OUTPUT: join(dir, 'output'),
    GITHUB_STEP_SUMMARY: join(dir, 'summary.md'),
  };
  for (const folder of [workspace, temp]) mkdirSync(folder, { recursive: true });
  options.checkOut?.(workspace);
  for (const file of Object.values(files)) writeFileSync(file, '');
  writeFileSync(files.GITHUB_EVENT_PATH, JSON.stringify({ ...payload, installation: undefined }));
  const repository = fullName(world.repo);
  const env = {
    PATH: process.env.PATH,
    CI: 'true',
    GITHUB_ACTIONS: 'true',
    GITHUB_WORKSPACE: workspace,
    RUNNER_TEMP: temp,
    ...files,
    GITHUB_SERVER_URL: world.url,
    GITHUB_API_URL: options.enterprise ? `${world.url}/api/v3` : world.url,
    GITHUB_GRAPHQL_URL: `${world.url}${options.enterprise ? '/api' : ''}/graphql`,
    GITHUB_REPOSITORY: repository,
    GITHUB_REPOSITORY_OWNER: ORG,
    GITHUB_ACTOR: payload.sender?.login ?? 'owner',
    GITHUB_EVENT_NAME: event,
    ...checkedOut(world, event, payload),
    GITHUB_RUN_ID: String(options.runId ?? world.nextId()),
    GITHUB_RUN_NUMBER: '1',
    GITHUB_RUN_ATTEMPT: '1',
    GITHUB_WORKFLOW: options.workflow ?? WORKFLOW,
    GITHUB_JOB: options.job ?? JOB,
    GITHUB_WORKFLOW_REF: `${repository}/.github/workflows/warrant.yml@refs/heads/${DEFAULT_BRANCH}`,
    ...Object.fromEntries(
      Object.entries(inputs).map(([name, value]) => [`INPUT_${name.replaceAll(' ', '_').toUpperCase()}`, value]),
    ),
    ...options.env,
  };
  return { main, cwd: workspace, env, files };
}

export async function spawnAction(
  world: World,
  root: string,
  event: string,
  payload: any,
  options: ActionOptions,
): Promise<ActionRun> {
  const { main, cwd, env, files } = prepareAction(world, root, event, payload, options);
  const child = spawn(options.node ?? process.execPath, [main], { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] });
  const cancel = () => child.kill('SIGKILL');
  options.signal?.addEventListener('abort', cancel);
  let stdout = '';
  child.stdout.setEncoding('utf8').on('data', (chunk) => {
    stdout += chunk;
    options.onOutput?.(chunk, child.pid as number);
  });
  const [stderr, [exitCode]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  options.signal?.removeEventListener('abort', cancel);
  const outputs = parseOutputs(readFileSync(files.GITHUB_OUTPUT, 'utf8'));
  return {
    event,
    payload,
    exitCode,
    stdout,
    stderr,
    outputs,
    summary: readFileSync(files.GITHUB_STEP_SUMMARY, 'utf8'),
  };
}

/** Reads `name=value` lines and `name<<DELIMITER` blocks. */
function parseOutputs(content: string): Record<string, string> {
  const outputs: Record<string, string> = {};
  const lines = content.split('\n');
  for (let at = 0; at < lines.length; at++) {
    const [, name, sign, rest = ''] = /^([^=<]+)(=|<<)(.*)$/.exec(lines[at] as string) ?? [];
    if (!name) continue;
    const end = sign === '=' ? at : lines.indexOf(rest, at + 1);
    if (end < 0) throw new Error(`The Action's output "${name}" has no closing delimiter.`);
    outputs[name] = sign === '=' ? rest : lines.slice(at + 1, end).join('\n');
    at = end;
  }
  return outputs;
}
