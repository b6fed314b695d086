import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { stringify } from 'yaml';

const CLI = resolve(import.meta.dirname, '../dist/cli.js');
const ROUNDS = 21;
const FILES = 3000;
const EACH_KIND = 25;
const TARGET_PERCENT = 20;
const FOLDER = 'docs/working/TASK-1';
const PLAN = '## Goal\n\nAdd the parts.\n\n## Acceptance Criteria\n\n- AC-1: they load\n\n## Files\n\n- `packages/`\n';

function clauses<T>(make: (index: number) => T): T[] {
  return Array.from({ length: EACH_KIND }, (_, index) => make(index));
}

/** Every clause has globs, and every file must be found among the allowed ones. */
const CONTRACT = stringify({
  transition_contract: {
    actor: { type: 'tool', role: 'Executor' },
    transition: { current_state: 'There are no parts', desired_state: 'There are parts' },
    contract: {
      allowed_operations: clauses((index) => `create packages/p${index}/**/*.ts`),
      forbidden_operations: clauses((index) => `delete packages/p${index}/**`),
      invariants: clauses((index) => ({ invariant: 'It stays', unchanged: [`**/*.kind${index}.json`] })),
      stop_conditions: clauses((index) => ({ condition: 'It must change', paths: [`packages/*/db${index}/**`] })),
    },
    warrant_required: {},
    uncertainty_handling: {},
    projection_required: {},
    obstruction_handling: {},
  },
});

/** The branches `plain` and `contract` hold the same change, without and with a contract. */
function makeBranches(cwd: string): void {
  const settings = ['user.name=bench', 'user.email=bench@example.com', 'commit.gpgsign=false', 'gc.auto=0'];
  const git = (...args: string[]): unknown =>
    execFileSync('git', [...settings.flatMap((each) => ['-c', each]), ...args], { cwd });
  const code = Array.from({ length: FILES }, (_, index) => [
    `packages/p${index % EACH_KIND}/src/part-${index}.ts`,
    `export const part = ${index};\n`,
  ]);
  const branches = {
    main: [['README.md', 'Parts\n']],
    plain: [[`${FOLDER}/plan.md`, PLAN], ...code],
    contract: [[`${FOLDER}/contract.yml`, CONTRACT]],
  };
  git('init', '-q');
  for (const [branch, files] of Object.entries(branches)) {
    git('checkout', '-qb', branch);
    for (const [path = '', text = ''] of files) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), text);
    }
    git('add', '-A');
    git('commit', '-qm', branch);
  }
}

function check(cwd: string, head: string, ...more: string[]): { stdout: string; milliseconds: number } {
  const start = performance.now();
  const args = [CLI, 'check', '--head', head, ...more];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  if (status !== 0 && status !== 1) throw new Error(`warrant check gave no verdict: ${stderr}`);
  return { stdout, milliseconds: performance.now() - start };
}

export async function run(): Promise<string> {
  const cwd = mkdtempSync(join(tmpdir(), 'warrant-bench-'));
  try {
    makeBranches(cwd);
    const judged: { field: string; status: string }[] = JSON.parse(check(cwd, 'contract', '--format', 'json').stdout)
      .tasks[0].clauses;
    const held = judged.filter(({ field, status }) => field.startsWith('contract.') && status === 'held').length;
    if (held !== 4 * EACH_KIND) throw new Error(`Only ${held} clauses were held.`);
    const rounds = Array.from({ length: ROUNDS }, () =>
      ['plain', 'contract'].map((head) => check(cwd, head).milliseconds),
    );
    const [plain = 0, contract = 0] = [0, 1].map(
      (side) => rounds.map((round) => round[side] ?? 0).sort((a, b) => a - b)[ROUNDS >> 1],
    );
    return (
      `- A contract of ${held} clauses adds ${((contract / plain - 1) * 100).toFixed(0)}% to \`warrant check\` on ` +
      `${FILES} files (${plain.toFixed(0)} ms without, ${contract.toFixed(0)} ms with); the target is under ` +
      `${TARGET_PERCENT}%. Medians of ${ROUNDS} interleaved runs.\n`
    );
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
