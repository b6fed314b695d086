import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { Probot } from 'probot';
import { expect, onTestFinished, test, vi } from 'vitest';
import { parse } from 'yaml';
import { probotApp, startApp } from '../../../src/shells/app/index.ts';
import { readSettings } from '../../../src/shells/app/settings.ts';
import type { Sandbox } from '../../sandbox/index.ts';
import { appPrivateKey } from '../../sandbox/server/auth.ts';
import { sandboxForTest } from '../../sandbox/start.ts';
import { PROJECT, tempDir } from '../../support/repo.ts';

const KEY = appPrivateKey();
const GOOD = { APP_ID: '7', PRIVATE_KEY: KEY, WEBHOOK_SECRET: 'long and random' };

function serve(github: Sandbox, changes: object) {
  const env = { ...github.appEnvironment(), HOST: '127.0.0.1', PORT: '0', ...changes };
  const options = { env, timeout: 60_000, encoding: 'utf8' } as const;
  return spawnSync(process.execPath, [path.join(PROJECT, 'dist/cli.js'), 'serve'], options);
}

test.each([undefined, '', ' ', 'development'])('it refuses to start with the webhook secret %j', async (secret) => {
  const { status, stderr } = serve(await sandboxForTest(), { WEBHOOK_SECRET: secret });
  expect(status).toBe(2);
  expect(stderr).toMatch(/^error: WEBHOOK_SECRET is not set.*\n {2}fix: .*\n$/);
});

test("the app function refuses somebody else's Probot that has no webhook secret", async () => {
  const { url: baseUrl } = await sandboxForTest();
  await expect(startApp(new Probot({ appId: 7, privateKey: KEY, baseUrl }))).rejects.toThrow('WEBHOOK_SECRET');
});

test('a malformed parent for the organisation stops the App, which says how to write one', async () => {
  const { status, stderr } = serve(await sandboxForTest(), { WARRANT_ORG_POLICY: 'acme' });
  expect(status).toBe(2);
  expect(stderr).toMatch(/^error: WARRANT_ORG_POLICY is `acme`.*\n {2}fix: Write it as OWNER\/REPO/);
});

test('the app function heeds the settings that decide verdicts', async () => {
  const { url: baseUrl } = await sandboxForTest();
  vi.stubEnv('WARRANT_WITHOUT_POLICY', 'ignore');
  onTestFinished(() => void vi.unstubAllEnvs());
  const probot = new Probot({ appId: 7, privateKey: KEY, secret: GOOD.WEBHOOK_SECRET, baseUrl });
  await expect(probotApp(probot, {} as any)).rejects.toThrow('WARRANT_WITHOUT_POLICY is not valid');
});

test('a port in use is named', async () => {
  const github = await sandboxForTest();
  const { status, stderr } = serve(github, { PORT: new URL(github.url).port });
  expect(status).toBe(2);
  expect(stderr).toMatch(/^error: The App cannot listen on 127.0.0.1:\d+ \(EADDRINUSE\)/);
});

test('every missing setting is named at once', () => {
  expect(() => readSettings({})).toThrow(/APP_ID is not set[\s\S]*PRIVATE_KEY[\s\S]*WEBHOOK_SECRET/);
});

test.each([
  ['APP_ID', 'Iv1.abc'],
  ['PORT', '70000'],
  ['PRIVATE_KEY', KEY.slice(0, 300)],
  ['LOG_LEVEL', 'loud'],
  ['GHE_HOST', 'https://github.example.com'],
  ['GHE_PROTOCOL', 'gopher'],
  ['REDIS_URL', 'user:hunter2@redis.example.com'],
  ['WARRANT_API_URL', 'github.example.com/v3'],
  ['WARRANT_CONCURRENCY', '1.5'],
  ['WARRANT_WITHOUT_POLICY', 'ignore'],
  ['WARRANT_SEAL_KEY', 'not a key at all'],
])('a wrong %s is named, and its value is not repeated', (name, value) => {
  const read = () => readSettings({ ...GOOD, [name]: value });
  expect(read).toThrow(name);
  expect(read).not.toThrow(value);
});

test.each([
  ['escaped line ends', KEY.replaceAll('\n', '\\n')],
  ['base64', Buffer.from(KEY).toString('base64')],
  ['CRLF', KEY.replaceAll('\n', '\r\n')],
  ['spaces for line ends', KEY.replaceAll('\n', ' ')],
])('a private key is read with %s', (_, PRIVATE_KEY) => {
  expect(readSettings({ ...GOOD, PRIVATE_KEY }).privateKey).toBe(KEY);
});

test('a key file is read as Windows saves it', () => {
  const file = path.join(tempDir(), 'app.pem');
  fs.writeFileSync(file, `\uFEFF${KEY.replaceAll('\n', '\r\n')}`);
  expect(readSettings({ ...GOOD, PRIVATE_KEY: '', PRIVATE_KEY_PATH: file }).privateKey).toBe(KEY);
});

test('an Enterprise Server is reached under /api/v3, unless the whole address is given', () => {
  const env = { ...GOOD, GHE_HOST: 'github.example.com' };
  expect(readSettings(env).apiUrl).toBe('https://github.example.com/api/v3');
  expect(readSettings({ ...env, WARRANT_API_URL: 'https://api.example.com/' }).apiUrl).toBe('https://api.example.com');
});

test('the manifest asks to write only checks, labels and comments', () => {
  const { default_permissions: asked } = parse(fs.readFileSync(path.join(PROJECT, 'app.yml'), 'utf8'));
  expect(Object.keys(asked).filter((name) => asked[name] !== 'read')).toEqual(['checks', 'issues', 'pull_requests']);
});
