// Records a release by running it: npx tsx test/compatibility/record.ts CHECKOUT
import { execFileSync } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { cleanEnv, writeFiles } from '../support/files.ts';
import { commandOf, warrantOutput } from './checkout.ts';
import { GITHUB_READINGS, runAction, withPull } from './github-readings.ts';
import { LOCAL_READINGS } from './local-readings.ts';
import { OFFERS, schemaFacts } from './offers.ts';
import { APPROVAL, openRelease, PLAN, RELEASES_FOLDER, type Release, RUN, TASK_ID } from './releases.ts';
import { withFolder, withRepository } from './repository.ts';
import { BASE, CHANGE, COMMENTS, GLOB_PATHS, policyWith, SAVED_PLANS } from './sample.ts';

const POLICY = '.github/warrant.yml';

const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;
const read = (...parts: string[]) => fs.readFileSync(path.join(...parts), 'utf8');

function keysIn(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, child]) => [key, ...keysIn(child)]);
}

function requireEveryKey(checkout: string, policy: string): void {
  const used = keysIn(parse(policy));
  const keys = schemaFacts(checkout, 'policy').filter((fact) => !fact.includes(' = '));
  const unused = keys.filter((key) => !used.includes(key.split('.').at(-1) as string));
  if (unused.length > 0) throw new Error(`The sample policy lacks ${unused.join(', ')}. Add them in sample.ts.`);
}

async function recordTask(checkout: string, folder: string, sshKey: string): Promise<void> {
  const base = { ...BASE, [POLICY]: policyWith(read(`${sshKey}.pub`).trim()) };
  requireEveryKey(checkout, base[POLICY]);
  writeFiles(path.join(folder, 'base'), base);
  await withRepository(base, { change: CHANGE }, async (cwd) => {
    const approve = async (...args: string[]) => {
      fs.rmSync(path.join(cwd, APPROVAL), { force: true });
      await warrantOutput(checkout, ['approve', TASK_ID, '--by', 'reviewer-a', ...args], { cwd });
      return read(cwd, APPROVAL);
    };
    writeFiles(folder, { 'signed-approval.json': await approve('--sign', sshKey) });
    const approval = await approve();
    await warrantOutput(checkout, ['verify', TASK_ID], { cwd });
    writeFiles(path.join(folder, 'change'), { ...CHANGE, [APPROVAL]: approval, [RUN]: read(cwd, RUN) });

    const plans: Record<string, object> = {};
    for (const [form, bytes] of Object.entries(SAVED_PLANS)) {
      writeFiles(cwd, { [PLAN]: bytes });
      plans[form] = { base64: bytes.toString('base64'), approval: await approve() };
    }
    writeFiles(folder, { 'saved-plans.json': json(plans) });
  });
}

function initPolicy(checkout: string, ...presets: string[]): Promise<string> {
  return withRepository(BASE, {}, async (cwd) => {
    await warrantOutput(checkout, ['init', '--yes', ...presets], { cwd });
    return read(cwd, POLICY);
  });
}

function recordPull(checkout: string, release: Release, keys: string) {
  const { privateKey, publicKey } = generateKeyPairSync('ed25519');
  writeFiles(keys, { seal: privateKey.export({ type: 'pkcs8', format: 'pem' }) });
  return withPull(release, async (github, pull) => {
    const env = { GITHUB_API_URL: github.url, GITHUB_TOKEN: 'reviewer-a' };
    const onPull = (...args: string[]) =>
      warrantOutput(checkout, [...args, '--pr', `${github.repository}#${pull}`], { env });
    const comment = await onPull('sign', 'approve', '--key', path.join(keys, 'ssh'), '--post');
    // The Action applies the label that a clear verdict needs.
    await runAction(checkout, github, pull);
    const sealing = ['--seal', release.path('seal.json'), '--key', path.join(keys, 'seal')];
    return {
      'signed-comment.txt': comment,
      'verdict.json': await onPull('check', '--strict', '--format', 'json', ...sealing),
      'seal.pub': publicKey.export({ type: 'spki', format: 'pem' }),
    };
  });
}

async function record(checkout: string, name: string, keys: string): Promise<void> {
  const folder = path.join(RELEASES_FOLDER, name);
  const sshKey = path.join(keys, 'ssh');
  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-C', '', '-f', sshKey], { env: cleanEnv });
  await recordTask(checkout, folder, sshKey);
  const version = (await warrantOutput(checkout, ['--version'])).trim();
  writeFiles(folder, {
    'release.json': json({ version, time: new Date().toISOString().replace(/\.\d+/, '') }),
    'comments.json': json(COMMENTS),
    'glob-paths.json': json(GLOB_PATHS),
    'init-policy.yml': await initPolicy(checkout),
    'init-policy-presets.yml': await initPolicy(checkout, '--solo', '--agents-only', '--from', 'plangate'),
  });
  const release = openRelease(name);
  writeFiles(folder, await recordPull(checkout, release, keys));

  const questions = { offers: OFFERS, 'local-readings': LOCAL_READINGS, 'github-readings': GITHUB_READINGS };
  for (const [file, parts] of Object.entries(questions)) {
    const answers: Record<string, object> = {};
    for (const [part, ask] of Object.entries(parts)) answers[part] = await ask(checkout, release);
    writeFiles(folder, { [`${file}.json`]: json(answers) });
  }
}

async function main(given?: string): Promise<void> {
  if (!given || !fs.existsSync(path.join(given, 'package.json')) || !fs.existsSync(commandOf(given)))
    throw new Error('Give the path of an installed, built checkout of the release.');
  const checkout = path.resolve(given);
  const name = execFileSync('git', ['rev-parse', '--short=7', 'HEAD'], { cwd: checkout, encoding: 'utf8' }).trim();
  const folder = path.join(RELEASES_FOLDER, name);
  if (fs.existsSync(folder)) throw new Error(`${folder} exists. A release is recorded once.`);
  try {
    // The private keys live in this folder only, and go with it.
    await withFolder((keys) => record(checkout, name, keys));
  } catch (error) {
    fs.rmSync(folder, { recursive: true, force: true });
    throw error;
  }
  console.log(`Recorded ${folder}`);
}

await main(process.argv[2]).catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
