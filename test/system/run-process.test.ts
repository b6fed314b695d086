import os from 'node:os';
import { expect, test } from 'vitest';
import { runProcess } from '../../src/system/run-process.ts';
import { isRunning } from '../support/processes.ts';

const run = (command: string | string[], more = {}) =>
  runProcess({ command, cwd: os.tmpdir(), env: { PATH: process.env.PATH }, ...more });
const node = (script: string, more = {}) => run([process.execPath, '-e', script], more);

test('gives the exit status and both streams', async () => {
  const result = await run('echo out; echo err >&2; exit 3');
  expect(result).toMatchObject({ outcome: 'exited', status: 3, outputBytes: 8 });
  expect(result.tail.split('\n').sort()).toEqual(['', 'err', 'out']);
});

test('arguments reach the program as they are, and it inherits no environment', async () => {
  const script = 'console.log(process.argv[1], process.env.HOME)';
  expect((await run([process.execPath, '-e', script, '$(id) *'])).tail).toBe('$(id) * undefined\n');
});

test('standard input holds the text, is otherwise empty, and need not be read', async () => {
  expect((await run(['cat'], { stdin: '計画' })).tail).toBe('計画');
  expect(await run(['cat'])).toMatchObject({ status: 0, tail: '' });
  expect(await run(['true'], { stdin: 'x'.repeat(5_000_000) })).toMatchObject({ status: 0 });
});

test('keeps only the end of a flood, from a whole character on, while a slow reader gets all of it', async () => {
  let seen = 0;
  const onOutput = async (chunk: Buffer) => {
    seen += chunk.length;
    await new Promise(setImmediate);
  };
  const result = await node('process.stdout.write("あ".repeat(1e6) + "end")', { tailBytes: 10, onOutput });
  expect(result).toMatchObject({ tail: 'ああend', outputBytes: 3_000_003 });
  expect(seen).toBe(3_000_003);
});

test('a time limit ends a program that would run on', async () => {
  expect(await run('sleep 600', { timeoutMs: 100 })).toMatchObject({ outcome: 'timed_out' });
});

test('an abort ends the whole group, even one that ignores the request to stop', async () => {
  const stop = new AbortController();
  const result = await run('trap "" TERM; sleep 600 & echo $!; wait', {
    signal: stop.signal,
    onOutput: () => stop.abort(),
  });
  expect(result.outcome).toBe('aborted');
  await expect.poll(() => isRunning(result.tail)).toBe(false);
});

test('a child left running is ended after a normal exit', async () => {
  const result = await run('sleep 600 & echo $!');
  expect(result).toMatchObject({ outcome: 'exited', status: 0 });
  await expect.poll(() => isRunning(result.tail)).toBe(false);
});

test('a child that left the group and holds the output open does not hang the run', async () => {
  const result = await node(`
    const child = require('child_process').spawn('sleep', ['600'], { detached: true, stdio: 'inherit' });
    child.unref();
    process.stdout.write(String(child.pid));`);
  expect(result).toMatchObject({ outcome: 'exited', status: 0, tail: expect.stringMatching(/^\d+$/) });
  process.kill(Number(result.tail));
});

test.each([
  ['a signal', 'kill -KILL $$', {}, { outcome: 'signalled', signal: 'SIGKILL' }],
  ['an earlier abort', 'echo ran', { signal: AbortSignal.abort() }, { outcome: 'aborted', tail: '' }],
  [
    'a missing program',
    ['no-such-program'],
    {},
    { outcome: 'not_installed', cause: expect.stringContaining('no-such') },
  ],
  ['a missing folder', ['true'], { cwd: '/no/such/folder' }, { outcome: 'not_started' }],
  ['an empty command', [], {}, { outcome: 'not_started' }],
])('%s has an outcome of its own', async (_, command, more, expected) => {
  expect(await run(command, more)).toMatchObject(expected);
});
