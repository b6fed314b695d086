import { generateKeyPairSync } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { keyIdOf, parseKey } from '../../../src/trust/seal/keys.ts';
import { Repo } from '../../support/repo.ts';
import { sshKey } from '../signing/keys.ts';
import { openIndependently, saved, sealKeys } from './keys.ts';

const fixedTypo = () => new Repo().write({ 'README.md': 'Demo\n' }).commit();

test('a clean working tree is sealed as HEAD, with the report that was printed, and can be sealed again', () => {
  const [repo, keys] = [fixedTypo(), sealKeys()];
  repo.warrant('check', '--seal', 'out/seal.json', '--key', keys.file);
  const run = repo.warrant('check', '--seal', 'out/seal.json', '--key', keys.file);
  expect(run.status).toBe(0);
  const { subject, predicate } = openIndependently(repo.read('out/seal.json'), keys.publicPem);
  expect(subject).toEqual([{ name: 'commit', digest: { gitCommit: repo.git('rev-parse', 'HEAD') } }]);
  expect(predicate.result.phases[2].output.text.trim()).toBe(run.stdout.trim());
  expect(repo.json('audit', 'out/seal.json', '--key', keys.publicFile)).toMatchObject({
    exit: 0,
    valid: true,
    allowed: false,
    conclusion: 'waiting',
    change_digest: repo.check('--head', 'HEAD').change_digest,
  });
});

test('uncommitted files are never sealed', () => {
  const [repo, keys] = [fixedTypo().write({ 'new.txt': 'x\n' }), sealKeys()];
  const args = ['check', '--seal', 'seal.json', '--key', keys.file];
  expect(repo.warrant(...args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('new.txt') });
  expect(fs.existsSync(path.join(repo.dir, 'seal.json'))).toBe(false);
  expect(repo.warrant(...args, '--head', 'HEAD').status).toBe(0);
});

test('an obstructed change is sealed and still exits 1', () => {
  const [repo, keys] = [new Repo().write({ 'a.js': 'x\n'.repeat(50) }).commit(), sealKeys()];
  expect(repo.warrant('check', '--seal', 'seal.json', '--key', keys.file).status).toBe(1);
  const { status, stdout } = repo.warrant('audit', 'seal.json', '--key', keys.publicFile);
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/does NOT show.*obstructed[\s\S]*Obstructions\n {2}plan:/),
  ]);
});

test('the audit exits 1 for an invalid seal and 2 when it cannot run', () => {
  const [repo, keys] = [fixedTypo(), sealKeys()];
  repo.warrant('check', '--seal', 'seal.json', '--key', keys.file);
  const other = sealKeys().publicFile;
  expect(repo.json('audit', 'seal.json', '--key', other)).toMatchObject({ exit: 1, valid: false, allowed: false });
  expect(repo.warrant('audit', 'README.md', '--key', keys.publicFile).status).toBe(1);
  for (const args of [
    ['nothing', '--key', other],
    ['.', '--key', other],
    ['seal.json', '--key', 'README.md'],
    ['seal.json'],
  ])
    expect(repo.warrant('audit', ...args)).toMatchObject({ status: 2, stdout: '' });
});

test('a bad key gets its cause, is never repeated, and seals nothing', () => {
  const [repo, keys] = [fixedTypo(), sealKeys()];
  const pkcs8 = { type: 'pkcs8', format: 'pem' } as const;
  const cases = {
    'not Ed25519': saved(generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export(pkcs8)),
    passphrase: saved(keys.privateKey.export({ ...pkcs8, cipher: 'aes-256-cbc', passphrase: 'open sesame' })),
    'an SSH key': sshKey().file,
    'a public key': keys.publicFile,
    damaged: saved(keys.pem.replace(keys.secret, keys.secret.slice(8))),
    'not in PEM': saved(keys.secret),
    'not the key itself': keys.pem,
  };
  for (const [why, key] of Object.entries(cases)) {
    const run = repo.warrant('check', '--seal', 'seal.json', '--key', key);
    expect(run).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(why) });
    expect(run.stderr).not.toMatch(/[A-Za-z0-9+/]{30}/);
  }
  expect(repo.warrant('check', '--seal', 'seal.json').stderr).toContain('Give both');
  expect(repo.warrant('check', '--seal', keys.file, '--key', keys.file).stderr).toContain('overwrite its key');
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('a key reads the same however a secret store has kept it', () => {
  const { pem, publicKey } = sealKeys();
  const forms = ['\r\n', ' ', '\\n'].map((end) => pem.replaceAll('\n', end));
  for (const form of [...forms, `\ufeff${pem}`, `"${pem}"`, Buffer.from(pem).toString('base64')]) {
    const key = parseKey(form, 'private', 'It');
    expect(key.ok && keyIdOf(key.value)).toBe(keyIdOf(publicKey));
  }
});
