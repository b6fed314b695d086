import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { WITNESS_ARTIFACT, WITNESS_FILE, WITNESS_WORKFLOW } from '../../src/core/model/witness.ts';
import { CI, checkout } from '../adopt/setup/checkout.ts';
import { reportsOn } from '../bot/stage.ts';
import { BROKEN_FIX, FIX, TOKENS } from '../bot/witnessed-project.ts';
import { type Files, PROJECT, tempDir } from '../support/repo.ts';
import { CONDA_BIN, tool } from './tools.ts';

const [GATE, SCHEDULE] = ['.github/workflows/warrant.yml', '.github/workflows/warrant-schedule.yml'];

const fixture = (name: string) => path.join(PROJECT, 'test/fixtures', name);

/** A project that `init` has set up, and act to run its workflows. */
async function setUp(files: Files, ...flags: string[]) {
  const { repo, github, warrant, push } = await checkout(files);
  await warrant('init', '--enforce', '--yes', ...flags);
  await push();
  const home = tempDir();
  const artifacts = path.join(home, 'artifacts');
  const steps = parse(fs.readFileSync(path.join(PROJECT, 'examples/warrant-witness.yml'), 'utf8')).jobs.witness.steps;

  /** Every address that act knows is the sandbox's, and it starts no server. */
  async function act(event: string, payload: object, workflow = GATE) {
    const eventFile = path.join(home, 'event.json');
    fs.writeFileSync(eventFile, JSON.stringify(payload));
    const args = [
      [event, '--workflows', workflow, '--eventpath', eventFile, '--platform', 'ubuntu-latest=-self-hosted'],
      ['--action-offline-mode', '--no-cache-server', '--container-daemon-socket', '-'],
      ['--cache-server-addr', '127.0.0.1', '--artifact-server-addr', '127.0.0.1'],
      ['--local-repository', `${steps[0].uses}=${fixture('checkout-stand-in')}`],
      ['--local-repository', `${steps.at(-1).uses}=${fixture('upload-stand-in')}`, '--env', `ARTIFACTS=${artifacts}`],
      ['--github-instance', new URL(github.url).host, '--secret', 'GITHUB_TOKEN=actions'],
      ['--env', `GITHUB_SERVER_URL=${github.url}`, '--env', `GITHUB_API_URL=${github.url}`],
      ['--env', `GITHUB_GRAPHQL_URL=${github.url}/graphql`, '--env', `GITHUB_REPOSITORY=${github.repository}`],
    ].flat();
    const env = { PATH: `${CONDA_BIN}:${process.env.PATH}`, HOME: home, ACT_DISABLE_VERSION_CHECK: '1' };
    const log = await new Promise<string>((resolve) =>
      execFile(tool('act'), args, { cwd: repo.dir, env }, (error, out, err) => resolve(`${out}${err}${error ?? ''}`)),
    );
    if (log.includes('Job failed') && workflow === WITNESS_WORKFLOW) return `failed\n${log}`;
    expect(log).not.toContain('Command failed');
    return log.includes('Job succeeded') ? 'ran' : 'skipped';
  }
  return { github, act, artifacts, latest: (filter: string) => github.events.last(filter)?.payload };
}

test('under act, the workflows that init writes take a pull request from pending to success', async () => {
  const { github, act, latest } = await setUp({ '.github/workflows/ci.yml': CI });
  github.as('agent').commit('change', { 'src/a.js': 'export const a = 1;\n' });
  const pull = await github.as('agent').open('change');
  const state = () => github.result(pull)?.state;
  expect([await act('pull_request_target', latest('pull_request.opened')), state()]).toEqual(['ran', 'pending']);

  github.ci(pull, { test: 'success' });
  github.advance(60);
  await github.as('reviewer-a').comment(pull, 'Looks fine. See src/a.js.');
  expect(await act('issue_comment', latest('issue_comment'))).toBe('skipped');
  await github.as('reviewer-a').comment(pull, '/warrant approve');
  expect([await act('issue_comment', latest('issue_comment')), state()]).toEqual(['ran', 'success']);

  await github.as('reviewer-a').label(pull, 'brain:hold');
  const { repository } = latest('pull_request.labeled');
  expect(await act('schedule', { repository }, SCHEDULE)).toBe('ran');
  expect(state()).toBe('failure');
});

test("under act, the witness's workflow uploads a failing record and then a proof, and the gate reads each", async () => {
  const { [WITNESS_WORKFLOW]: _written, ...files } = TOKENS;
  const { github, act, artifacts, latest } = await setUp(files, '--witness');

  /** Gives how the witness's job ended, and the result once the gate has heard of that. */
  async function witness(event: string) {
    fs.rmSync(artifacts, { recursive: true, force: true });
    const ended = await act('pull_request', latest(event), WITNESS_WORKFLOW);
    const file = path.join(artifacts, WITNESS_ARTIFACT, WITNESS_FILE);
    expect(fs.existsSync(file), ended).toBe(true);
    github.witness(pull, fs.readFileSync(file, 'utf8'), { state: ended === 'ran' ? 'success' : 'failure' });
    expect(await act('workflow_run', latest('workflow_run.completed'))).toBe('ran');
    return [ended.split('\n')[0], github.result(pull)?.state, reportsOn(github, pull)[0]?.body];
  }

  github.as('agent').commit('fix', BROKEN_FIX.change);
  const pull = await github.as('agent').open('fix', FIX.fields);
  expect(await witness('pull_request.opened')).toEqual([
    'failed',
    'failure',
    expect.stringContaining('this change failed'),
  ]);

  github.as('agent').commit(pull, FIX.change);
  github.advance(60);
  await github.as('reviewer-a').label(pull, 'brain:approved');
  const proven = expect.stringContaining('fails without this change');
  expect(await witness('pull_request.synchronize')).toEqual(['ran', 'success', proven]);
});
