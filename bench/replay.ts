// Replays a made-up history of 1,000 merges, and compares that with one `warrant check` in the same repository.
import { amount, section, timesAtMost, under } from './support/figures.ts';
import { peakMemory, race, warrant } from './support/measure.ts';
import { git, inScratchFolder, makeRepository } from './support/repository.ts';

const ROUNDS = 5;
const [MERGES, SOURCE_FILES] = [1000, 2000];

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
function makeHistory(dir: string): void {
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
  git(makeRepository(dir, {}), ['fast-import', '--quiet'], stream.join(''));
}

async function measure(dir: string): Promise<string> {
  makeHistory(dir);
  const replay = warrant(dir, 'replay', '--last', String(MERGES), '--format', 'json');
  const { mib, stdout } = await peakMemory(replay, 1);
  const { passed, blocked } = JSON.parse(stdout);
  if (passed + blocked !== MERGES) throw new Error(`Only ${passed + blocked} of ${MERGES} merges were judged.`);
  const ms = await race({ check: warrant(dir, 'check', '--base', 'main', '--head', 'change'), replay }, ROUNDS);
  const method =
    `\`warrant replay\` of ${amount(MERGES)} merges, a third of them with a task, takes ${amount(ms.replay, 'ms')}, ` +
    `and one \`warrant check\` there ${amount(ms.check, 'ms')}. Medians of ${ROUNDS} runs.`;
  return section(
    [method],
    [timesAtMost('Against one check', ms.replay / ms.check, 50), under('Memory', mib, 200, 'MiB')],
  );
}

export function run(): Promise<string> {
  return inScratchFolder(measure);
}
