import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

const CLI = resolve(import.meta.dirname, '../dist/cli.js');
const ROUNDS = 21;
const TARGET = 5;
const CODE = Array.from({ length: 10 }, (_, index) => `src/part-${index}.ts`);
const PLAN = [
  '# Plan\n\nMode: standard\n\n## Goal\n\nEach part reports its number.\n\n## Acceptance Criteria\n',
  ...CODE.map((_, index) => `- AC-${index + 1}: part ${index} reports its number`),
  '\n## Files\n',
  ...CODE.map((path) => `- \`${path}\``),
].join('\n');

function makeRepository(cwd: string): void {
  const git = (...args: string[]): unknown =>
    execFileSync(
      'git',
      ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com', '-c', 'commit.gpgsign=false', ...args],
      { cwd },
    );
  const commit = (files: [string, string][]): void => {
    for (const [path, text] of files) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), text);
    }
    git('add', '-A');
    git('commit', '-qm', 'step');
  };
  git('init', '-q', '-b', 'main');
  commit([
    ['.github/warrant.yml', 'modes: { standard: { fix_loop_cap: 4 } }\n'],
    ['.github/warrant/contracts/phases/execute.md', 'Build what the plan says.\n'],
  ]);
  git('switch', '-qc', 'change');
  commit([['docs/working/TASK-1/plan.md', PLAN], ...CODE.map((path): [string, string] => [path, 'export {};\n'])]);
}

function milliseconds(cwd: string, args: string[]): number {
  const start = performance.now();
  execFileSync(process.execPath, args, { cwd });
  return performance.now() - start;
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

export async function run(): Promise<string> {
  const cwd = mkdtempSync(join(tmpdir(), 'warrant-bench-'));
  try {
    makeRepository(cwd);
    const rounds = Array.from({ length: ROUNDS }, () => ({
      bare: milliseconds(cwd, ['-e', '0']),
      prompt: milliseconds(cwd, [CLI, 'prompt', 'TASK-1', '--phase', 'execute', '--model', 'claude_sonnet']),
    }));
    const bare = median(rounds.map((round) => round.bare));
    const prompt = median(rounds.map((round) => round.prompt));
    return (
      `- \`warrant prompt\` takes ${prompt.toFixed(0)} ms, ${(prompt / bare).toFixed(1)} times \`node -e 0\` ` +
      `(${bare.toFixed(0)} ms); the target is at most ${TARGET}. Medians of ${ROUNDS} interleaved runs, on a change ` +
      `of ${CODE.length} files with a policy and an override.\n`
    );
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
