import { execFile } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { CI, checkout } from '../adopt/setup/checkout.ts';
import { PROJECT } from '../support/repo.ts';
import { CONDA_BIN, tool } from './tools.ts';

const [GATE, SCHEDULE] = ['.github/workflows/warrant.yml', '.github/workflows/warrant-schedule.yml'];

test('under act, the workflows that init writes take a pull request from pending to success', async () => {
  const { repo, github, warrant, push } = await checkout({ '.github/workflows/ci.yml': CI });
  await warrant('init', '--enforce', '--yes');
  await push();
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'warrant-act-'));
  onTestFinished(() => fs.rmSync(home, { recursive: true, force: true }));
  const checkoutAction = parse(repo.read(GATE)).jobs.gate.steps[0].uses;

  /** Every address that act knows is the sandbox's, and it starts no server. */
  async function act(event: string, payload: object, workflow = GATE) {
    const eventFile = path.join(home, 'event.json');
    fs.writeFileSync(eventFile, JSON.stringify(payload));
    const args = [
      [event, '--workflows', workflow, '--eventpath', eventFile, '--platform', 'ubuntu-latest=-self-hosted'],
      ['--action-offline-mode', '--no-cache-server', '--container-daemon-socket', '-'],
      ['--cache-server-addr', '127.0.0.1', '--artifact-server-addr', '127.0.0.1'],
      ['--local-repository', `${checkoutAction}=${path.join(PROJECT, 'test/fixtures/checkout-stand-in')}`],
      ['--github-instance', new URL(github.url).host, '--secret', 'GITHUB_TOKEN=actions'],
      ['--env', `GITHUB_SERVER_URL=${github.url}`, '--env', `GITHUB_API_URL=${github.url}`],
      ['--env', `GITHUB_GRAPHQL_URL=${github.url}/graphql`, '--env', `GITHUB_REPOSITORY=${github.repository}`],
    ].flat();
    const env = { PATH: `${CONDA_BIN}:${process.env.PATH}`, HOME: home, ACT_DISABLE_VERSION_CHECK: '1' };
    const { error, log } = await new Promise<{ error: unknown; log: string }>((resolve) =>
      execFile(tool('act'), args, { cwd: repo.dir, env }, (error, out, err) => resolve({ error, log: out + err })),
    );
    expect(error, log).toBeNull();
    return log.includes('Job succeeded') ? 'ran' : 'skipped';
  }
  const latest = (filter: string) => github.events.last(filter)?.payload;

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
