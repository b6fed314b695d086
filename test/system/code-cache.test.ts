import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { cleanEnv, PROJECT, tempDir } from '../support/repo.ts';

/** A copy of the launcher, whose `check` prints a word. */
function install() {
  const root = tempDir();
  const [cli, bundle, cache] = ['dist/cli.js', 'dist/check.js', '.cache/check'].map((name) => path.join(root, name));
  fs.cpSync(path.join(PROJECT, 'dist/cli.js'), cli);
  const setWord = (word: string) => fs.writeFileSync(bundle, `function say() { console.log('${word}'); } say();`);
  const run = (env = {}, flags: string[] = []) => {
    const options = { env: { ...cleanEnv, ...env }, encoding: 'utf8' } as const;
    const { stdout, stderr } = spawnSync(process.execPath, [...flags, cli, 'check'], options);
    return (stdout + stderr).trim();
  };
  setWord('first');
  return { cache, setWord, run };
}

test('the first run writes a cache, and the next uses it as it is', () => {
  const { cache, run } = install();
  expect(run()).toBe('first');
  const written = fs.statSync(cache).ino;
  expect(run()).toBe('first');
  expect(fs.statSync(cache).ino).toBe(written);
});

test('a new bundle of the same length is never run from the old cache', () => {
  const { setWord, run } = install();
  run();
  setWord('other');
  expect(run()).toBe('other');
});

test('a damaged cache is not run', () => {
  const { cache, run } = install();
  run();
  fs.writeFileSync(cache, fs.readFileSync(cache, 'latin1').replace('first', 'wrong'), 'latin1');
  expect(run()).toBe('first');
});

test('a cache from a run with other flags is written again', () => {
  const { cache, run } = install();
  run();
  const written = fs.readFileSync(cache);
  expect(run({}, ['--no-sparkplug'])).toBe('first');
  expect(fs.readFileSync(cache).equals(written)).toBe(false);
});

test('a cache that cannot be written is done without, in silence', () => {
  const { cache, run } = install();
  fs.writeFileSync(path.dirname(cache), '');
  expect(run()).toBe('first');
});

test('NODE_DISABLE_COMPILE_CACHE turns the cache off', () => {
  const { cache, run } = install();
  expect(run({ NODE_DISABLE_COMPILE_CACHE: '1' })).toBe('first');
  expect(fs.existsSync(cache)).toBe(false);
});
