import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

const CLI = resolve(import.meta.dirname, '../dist/cli.js');
const ROUNDS = 15;
const MOST_CHECKS = 3;
const MOST_MIB = 150;
const FILES = 200;
const TASK = 'docs/working/TASK-1';
const PLAN =
  '## Goal\n\nA part is added.\n\nMode: light\n\n## Acceptance Criteria\n\n- AC-1: it is there\n\n## Files\n\n- `src/**`\n';
const WORK = `echo new > src/new.txt; printf '## Results\\n\\n| Criterion | Result |\\n|---|---|\\n| AC-1 | PASS |\\n' > ${TASK}/handoff.md`;
const GIB = 2 ** 30;

/** Answers the Butler's first two requests, then prints 1 GiB of 16 KiB messages before it ends its turn. */
const TALKER = `
const line = (message) => JSON.stringify({ jsonrpc: '2.0', ...message }) + '\\n';
const content = { type: 'text', text: 'x'.repeat(16384) };
const chunk = line({ method: 'session/update', params: { sessionId: 's', update: { sessionUpdate: 'agent_message_chunk', content } } });
require('readline').createInterface({ input: process.stdin }).on('line', async (text) => {
  const { id, method } = JSON.parse(text);
  for (let sent = 0; method === 'session/prompt' && sent < ${GIB}; sent += chunk.length)
    if (!process.stdout.write(chunk)) await require('events').once(process.stdout, 'drain');
  process.stdout.write(line({ id, result: { protocolVersion: 1, sessionId: 's', stopReason: 'end_turn' } }));
});`;

const ONE_LINE = ['sh', '-c', `head -c ${GIB} /dev/zero`];
const FLOODS = {
  lines: { label: 'a script, in lines', kind: 'script', command: ['sh', '-c', `yes working | head -c ${GIB}`] },
  line: { label: 'a script, as one line', kind: 'script', command: ONE_LINE },
  messages: { label: 'an ACP agent, in messages', kind: 'acp', command: [process.execPath, '-e', TALKER] },
  message: { label: 'an ACP agent, as one line', kind: 'acp', command: ONE_LINE },
};

function makeRepository(cwd: string): void {
  const floods = Object.entries(FLOODS).map(([name, { kind, command }]) => [name, { kind, command }]);
  const policy = {
    verification_profiles: { default: [{ name: 'test', run: 'true' }] },
    maid_registry: { quick: { kind: 'script', command: ['sh', '-c', WORK] }, ...Object.fromEntries(floods) },
    intent_maid_routes: { implement: { maids: ['quick'], max_attempts: 1 } },
  };
  const code = Array.from({ length: FILES }, (_, index) => [`src/part-${index}.txt`, `${index}\n`]);
  const files = {
    '.github/warrant.yml': JSON.stringify(policy),
    [`${TASK}/plan.md`]: PLAN,
    [`${TASK}/review-self.md`]: 'The plan is small.\n\nVerdict: PASS\n',
    ...Object.fromEntries(code),
  };
  for (const [path, text] of Object.entries<string>(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  const settings = { 'user.name': 'bench', 'user.email': 'bench@example.com', 'commit.gpgsign': 'false' };
  const configure = Object.entries(settings).map((pair) => ['config', ...pair]);
  for (const args of [['init', '-qb', 'main'], ...configure, ['add', '-A'], ['commit', '-qm', 'base']])
    execFileSync('git', args, { cwd });
}

function timed(cwd: string, args: string[]): { ms: number; printed: string } {
  const start = performance.now();
  const printed = execFileSync(process.execPath, [CLI, ...args, '--format', 'json'], {
    cwd,
    encoding: 'utf8',
    stdio: 'pipe',
  });
  return { ms: performance.now() - start, printed };
}

function overhead(cwd: string): string {
  const rounds = Array.from({ length: ROUNDS }, () => {
    const whole = timed(cwd, ['run', 'TASK-1']);
    const { branch, attempts } = JSON.parse(whole.printed);
    execFileSync('git', ['switch', '-q', branch], { cwd });
    const check = timed(cwd, ['check']).ms;
    execFileSync('git', ['switch', '-q', 'main'], { cwd });
    return { whole: whole.ms, attempt: attempts[0].duration_ms as number, check };
  });
  const median = (key: 'whole' | 'attempt' | 'check'): number =>
    rounds.map((round) => round[key]).sort((a, b) => a - b)[ROUNDS >> 1] as number;
  const against = (key: 'whole' | 'attempt'): string =>
    `${median(key).toFixed(0)} ms, ${(median(key) / median('check')).toFixed(1)} times`;
  return (
    `- An attempt of \`warrant run\` takes ${against('attempt')} one \`warrant check\` (${median('check').toFixed(0)} ms); ` +
    `the target is at most ${MOST_CHECKS}. A whole run of one attempt, with start-up, intake and hand-back, takes ` +
    `${against('whole')}. Medians of ${ROUNDS} interleaved runs on ${FILES} files, with a Maid and a test that return at once.`
  );
}

function peakMemory(cwd: string, maid: string, label: string): string {
  const probe = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
  const command = [process.execPath, '--import', probe, CLI, 'run', 'TASK-1', '--maid', maid, '--format', 'json'];
  // A child inherits the peak of the process that forked it, so a small shell stands between.
  const { stdout, stderr } = spawnSync('sh', ['-c', '"$@"; :', 'sh', ...command], { cwd, encoding: 'utf8' });
  const mib = Number(stderr.trim().split('\n').at(-1)) / 1024;
  const read = JSON.parse(stdout).attempts[0].output_bytes;
  return `${mib.toFixed(0)} MiB for ${label}${read < GIB ? ` (stopped after ${(read / 2 ** 20).toFixed(0)} MiB)` : ''}`;
}

export async function run(): Promise<string> {
  const cwd = mkdtempSync(join(tmpdir(), 'warrant-bench-'));
  try {
    makeRepository(cwd);
    const speed = overhead(cwd);
    const peaks = Object.entries(FLOODS).map(([name, { label }]) => peakMemory(cwd, name, label));
    return `${speed}\n- The Butler's peak memory when a Maid prints 1 GiB: ${peaks.join('; ')}. The target is under ${MOST_MIB} MiB.\n`;
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
