// Replays a made-up history of 1,000 merges, and compares that with one `warrant check` in the same repository.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const CLI = resolve(import.meta.dirname, '../dist/cli.js');
const [MERGES, SOURCE_FILES] = [1000, 2000];
const ENV = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' };
const REPORT_PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

type Files = [path: string, content: string][];

function source(index: number, version: number): Files[number] {
  const lines = Array.from({ length: 80 }, (_, line) => `export const v${line} = ${line < 6 ? version : index};\n`);
  return [`src/part${index % 40}/file${index}.ts`, lines.join('')];
}

/** Changes of 1 to 21 files; every third has a task. */
function filesOf(merge: number): Files {
  const size = [1, 1, 2, 3, 5, 8, 21][merge % 7] as number;
  const code = Array.from({ length: size }, (_, at) => source((merge * 37 + at * 11) % SOURCE_FILES, merge));
  if (merge % 3 !== 0) return code;
  const scope = code.map(([path]) => `- ${path}\n`).join('');
  const task = {
    'plan.md': `## Goal\n\nChange ${merge}.\n\n## Acceptance Criteria\n\n- AC-1: it works\n\n## Files\n\n${scope}`,
    'review-self.md': 'Read every line.\n\nVerdict: PASS\n',
    'handoff.md': '## Results\n\n| Criterion | Result |\n|---|---|\n| AC-1 | PASS |\n\n## Known issues\n\nNone.\n',
  };
  return [
    ...code,
    ...Object.entries(task).map(([name, text]): Files[number] => [`docs/working/TASK-${merge}/${name}`, text]),
  ];
}

function commit(branch: string, mark: number, message: string, parents: number[], files: Files): string {
  const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`;
  return [
    `commit refs/heads/${branch}\nmark :${mark}\n`,
    `committer bench <bench@example.com> ${1_760_000_000 + mark * 7200} +0000\n${data(message)}`,
    ...parents.map((parent, at) => `${at === 0 ? 'from' : 'merge'} :${parent}\n`),
    ...files.map(([path, content]) => `M 100644 inline ${path}\n${data(content)}`),
  ].join('');
}

/** Merge commits and squashes by turns, and a branch `change` that is one more change ahead. */
export function makeHistory(dir: string): void {
  const start = Array.from({ length: SOURCE_FILES }, (_, index) => source(index, 0));
  const stream = [commit('main', 1, 'Start', [], start)];
  for (let merge = 1; merge <= MERGES; merge += 1) {
    const [before, side, after, files] = [merge * 2 - 1, merge * 2, merge * 2 + 1, filesOf(merge)];
    const message = `Merge pull request #${merge} from acme/topic-${merge}\n\nChange ${merge}`;
    if (merge % 2 === 0) stream.push(commit('main', after, `Change ${merge} (#${merge})`, [before], files));
    else
      stream.push(
        commit('topic', side, 'Work', [before], files),
        commit('main', after, message, [before, side], files),
      );
  }
  stream.push(commit('change', MERGES * 2 + 2, 'One more', [MERGES * 2 + 1], filesOf(MERGES + 2)));
  execFileSync('git', ['init', '-q', '-b', 'main'], { cwd: dir, env: ENV });
  execFileSync('git', ['fast-import', '--quiet'], { cwd: dir, env: ENV, input: stream.join('') });
}

function measure(dir: string, runs: number, args: string[]): { ms: number; mib: number; output: string } {
  const samples = Array.from({ length: runs }, () => {
    const started = performance.now();
    const { status, stdout, stderr } = spawnSync(process.execPath, ['--import', REPORT_PEAK, CLI, ...args], {
      cwd: dir,
      env: ENV,
      encoding: 'utf8',
      maxBuffer: 1 << 28,
    });
    if (status !== 0 && status !== 1) throw new Error(`warrant ${args[0]} failed: ${stderr}`);
    return { ms: performance.now() - started, mib: Number(stderr) / 1024, output: stdout };
  }).sort((a, b) => a.ms - b.ms);
  return { ...(samples[runs >> 1] as (typeof samples)[number]), mib: Math.max(...samples.map(({ mib }) => mib)) };
}

export async function run(): Promise<string> {
  const dir = mkdtempSync(join(tmpdir(), 'warrant-bench-'));
  try {
    makeHistory(dir);
    const check = measure(dir, 7, ['check', '--base', 'main', '--head', 'change']);
    const replay = measure(dir, 3, ['replay', '--last', String(MERGES), '--format', 'json']);
    const { passed, blocked } = JSON.parse(replay.output);
    if (passed + blocked !== MERGES) throw new Error(`Only ${passed + blocked} of ${MERGES} merges were judged.`);
    return [
      `- \`warrant replay\` of 1,000 merges: ${Math.round(replay.ms)} ms, which is ${(replay.ms / check.ms).toFixed(1)} times one ` +
        `\`warrant check\` there (${Math.round(check.ms)} ms). The target is at most 50 times.`,
      `- Its Node process peaks at ${Math.round(replay.mib)} MiB. The target is under 200 MiB.`,
    ].join('\n');
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}
