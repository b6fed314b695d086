import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { parse } from 'yaml';
import { registerApp } from '../../../src/adopt/registration/flow.ts';
import { webUrlOf } from '../../../src/adopt/registration/manifest.ts';
import { freePort } from '../../sandbox/drivers/app.ts';
import { appPrivateKey, WEBHOOK_SECRET } from '../../sandbox/server/auth.ts';
import { sandboxForTest } from '../../sandbox/start.ts';
import { CLI, cleanEnv, PROJECT, Repo, tempDir } from '../../support/repo.ts';

const WEBHOOK = ['--webhook', 'http://127.0.0.1:3000'];
const PATIENCE = { timeout: 30_000, interval: 25 };

/** Runs a line as a person would paste it. */
function started(line: string, cwd: string, env: object) {
  const child = spawn('sh', ['-c', line.replace(/^warrant/, `exec "${process.execPath}" "${CLI}"`)], {
    cwd,
    env: { ...cleanEnv, ...env },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const run = { child, output: '', status: once(child, 'close').then(([status]) => status) };
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (run.output += text));
  return run;
}

/** Presses the button of a page's form. */
async function submit(page: Response) {
  const html = await page.text();
  const attribute = (pattern: RegExp) =>
    (pattern.exec(html)?.[1] ?? '').replace(/&quot;|&#34;/g, '"').replace(/&amp;|&#38;/g, '&');
  const body = new URLSearchParams({ manifest: attribute(/name="manifest" value="([^"]*)"/) });
  return fetch(new URL(attribute(/action="([^"]*)"/), page.url), { method: 'POST', body, redirect: 'manual' });
}

async function creating(options = '--org acme', api = '') {
  const [github, repo] = [await sandboxForTest(), new Repo()];
  const env = { GITHUB_API_URL: github.url + api, GITHUB_TOKEN: 'expired' };
  const run = started(`warrant app create ${WEBHOOK.join(' ')} ${options}`, repo.dir, env);
  const start = await vi.waitUntil(() => /http:\S+/.exec(run.output)?.[0], PATIENCE);
  const confirm = async () => new URL((await submit(await submit(await fetch(start)))).headers.get('location') ?? '');
  return { github, repo, run, confirm, folder: path.join(repo.dir, 'warrant-app') };
}

test('the App is registered from app.yml, its secrets are kept from others, and the printed command serves it', async () => {
  const { github, repo, run, confirm } = await creating(`--org acme --out "my app's"`);
  const back = await confirm();
  const page = await (await fetch(back)).text();
  expect(await run.status).toBe(0);
  expect(github.world.registrations).toMatchObject([
    {
      owner: 'acme',
      manifest: {
        ...parse(fs.readFileSync(path.join(PROJECT, 'app.yml'), 'utf8')),
        name: 'Warrant for acme',
        hook_attributes: { url: 'http://127.0.0.1:3000/api/github/webhooks' },
      },
    },
  ]);
  const folder = path.join(repo.dir, "my app's");
  expect(fs.readdirSync(folder)).toEqual(['.gitignore', 'app.env']);
  expect(fs.statSync(path.join(folder, 'app.env')).mode & 0o777).toBe(0o600);
  expect(repo.git('status', '--porcelain')).toBe('');
  const keyParts = [appPrivateKey().split('\n')[2], btoa(appPrivateKey()).slice(100, 160)];
  for (const secret of [WEBHOOK_SECRET, 'sandbox-client-secret', back.searchParams.get('code'), ...keyParts])
    expect(run.output + page).not.toContain(secret);
  expect((await fetch(/http\S+installations\/new/.exec(run.output)?.[0] ?? '')).status).toBe(200);

  github.as('agent').commit('typo', { 'README.md': 'Hello\n' });
  const env = { HOST: '127.0.0.1', PORT: await freePort(), APP_ID: '1', WARRANT_RECOVERY_MINUTES: '0' };
  const app = started(/warrant serve .*/.exec(run.output)?.[0] ?? 'false', tempDir(), env);
  await vi.waitUntil(() => app.output.includes('listening'), PATIENCE);
  github.webhookUrls.push(`http://127.0.0.1:${env.PORT}/api/github/webhooks`);
  const pull = await github.as('agent').open('typo');
  expect((await vi.waitUntil(() => github.result(pull), PATIENCE)).state).toBe('pending');
});

test('a wrong or missing state is refused, and the flow still finishes, for a person on Enterprise Server too', async () => {
  const { github, run, confirm, folder } = await creating('', '/api/v3/');
  const back = await confirm();
  const { code, state } = Object.fromEntries(back.searchParams);
  const tried = [`/created?code=${code}&state=wrong`, `/created?code=${code}`, `/created?state=${state}`, '/'];
  const replies = await Promise.all(tried.map((target) => fetch(back.origin + target)));
  expect(replies.map(({ status }) => status)).toEqual([403, 403, 400, 404]);
  for (const reply of replies) expect(await reply.text()).not.toContain(state);
  expect([github.requests, fs.existsSync(folder)]).toEqual([[], false]);
  expect((await fetch(back)).status).toBe(200);
  expect(await run.status).toBe(0);
  expect(run.output).toContain('A request with a wrong or missing state was refused.');
  expect(github.world.registrations).toMatchObject([{ owner: 'owner' }]);
  expect(fs.readFileSync(path.join(folder, 'app.env'), 'utf8')).toContain(`WARRANT_API_URL=${github.url}/api/v3\n`);
});

test('a reload finishes the flow after a file was in the way, and after GitHub failed for a moment', async () => {
  const { github, repo, run, confirm, folder } = await creating();
  const back = await confirm();
  repo.write({ 'warrant-app/app.env': 'mine\n' });
  expect(await (await fetch(back)).text()).toContain('holds files already');
  expect([github.requests, repo.read('warrant-app/app.env')]).toEqual([[], 'mine\n']);
  fs.rmSync(folder, { recursive: true });
  github.faults.add({ path: '/conversions', times: 1 }, { status: 502 });
  expect(await (await fetch(back)).text()).toContain('reload the page');
  await fetch(back);
  expect(await run.status).toBe(0);
  expect(run.output).toContain('502 to POST /app-manifests/CODE/conversions');
});

test('a code that GitHub refuses ends the command, and leaves nothing behind', async () => {
  const { github, run, confirm, folder } = await creating();
  const back = await confirm();
  github.advance(3601);
  await fetch(back);
  expect([await run.status, fs.existsSync(folder)]).toEqual([2, false]);
  expect(run.output).toContain(`for an hour. If ${github.url}/organizations/acme/settings/apps lists the new App`);
});

test('Ctrl-C leaves nothing behind', async () => {
  const { run, folder } = await creating();
  run.child.kill('SIGINT');
  expect([await run.status, fs.existsSync(folder)]).toEqual([130, false]);
  expect(run.output).toContain('Interrupted. Nothing was saved.');
});

test('a key that is on its way outlasts Ctrl-C, and a file that takes its name meanwhile', async () => {
  const { github, repo, run, confirm } = await creating();
  const slow = github.faults.hold({ path: '/conversions' }, { applied: true });
  const page = fetch(await confirm()).catch(() => {});
  await slow.reached;
  run.child.kill('SIGINT');
  await page;
  repo.write({ 'warrant-app/app.env': 'mine\n' });
  slow.release();
  expect([await run.status, repo.read('warrant-app/app.env')]).toEqual([0, 'mine\n']);
  expect(fs.readFileSync(/--settings (.*)/.exec(run.output)?.[1] ?? '', 'utf8')).toContain(WEBHOOK_SECRET);
});

test('where GitHub makes no webhook secret, one is saved and has to be entered there', async () => {
  const { github, repo, run, confirm } = await creating();
  github.faults.add({ path: '/conversions' }, { rewrite: (app: any) => ({ ...app, webhook_secret: null }) });
  await fetch(await confirm());
  expect(await run.status).toBe(0);
  expect(run.output).toContain('GitHub made no webhook secret.');
  expect(repo.read('warrant-app/app.env')).toMatch(/^WEBHOOK_SECRET=[0-9a-f]{64}$/m);
});

test('the command gives up after an hour', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const flow = registerApp({
    apiUrl: 'http://127.0.0.1:4010',
    webhook: 'http://127.0.0.1:3000',
    folder: tempDir(),
    port: 0,
    signal: new AbortController().signal,
    onListening: () => vi.advanceTimersByTime(3_600_000),
    onSetback: () => {},
  });
  await expect(flow).rejects.toThrow('An hour has passed');
});

test.each([
  [['--webhook', 'warrant.example.com'], 'Give an address such as'],
  [[...WEBHOOK, '--org', 'acme/demo'], "organisation's login"],
  [[...WEBHOOK, '--out', '.'], 'holds files already'],
  [[...WEBHOOK, '--out', 'README.md/keys'], 'cannot be saved here (ENOTDIR)'],
])('app create %j stops before it serves a page', (options, cause) => {
  const run = new Repo().warrant('app', 'create', ...options);
  expect(run).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
});

test.each([
  ['https://api.github.com', 'https://github.com'],
  ['https://api.acme.ghe.com', 'https://acme.ghe.com'],
  ['https://api.example.com/api/v3', 'https://api.example.com'],
])('the pages of the API %s are at %s', (api, web) => {
  expect(webUrlOf(api)).toBe(web);
});

test('serve reads a settings file as Windows saves it, and names one that is missing', () => {
  const repo = new Repo({ 'app.env': '\ufeffAPP_ID=7\r\n\r\n# the secret\r\nWEBHOOK_SECRET="abc"\r\n' });
  expect(repo.warrant('serve', '--settings', 'app.env').stderr.match(/^error: .*/gm)).toEqual([
    expect.stringContaining('PRIVATE_KEY'),
  ]);
  expect(repo.warrant('serve', '--settings', 'none.env').stderr).toContain('none.env: The file cannot be read');
});
