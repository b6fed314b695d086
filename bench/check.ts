import { join } from 'node:path';
import type { Verdict } from '../src/generated/verdict.ts';
import { changeOf, FILES_A_FOLDER, oldTasks } from './support/change.ts';
import { amount, section, table, timesAtMost, under } from './support/figures.ts';
import { BARE_NODE, jsonFrom, type Program, peakMemory, ROUNDS, race, warrant } from './support/measure.ts';
import { inScratchFolder, makeRepository } from './support/repository.ts';

const CASES = {
  usual: { label: '10 files, 5 task folders', files: 10, tasks: 5 },
  crowded: { label: '10 files, 5,000 task folders', files: 10, tasks: 5000 },
  large: { label: '300 files', files: 300, tasks: 5 },
  huge: { label: '3,000 files', files: 3000, tasks: 5 },
};

const FORMS = { 'working tree': [], '`--head HEAD`': ['--head', 'HEAD'] };

type Case = keyof typeof CASES;
type Row = Case | 'bare';

async function requireFullVerdict(check: Program): Promise<void> {
  const { mode, conclusion } = await jsonFrom<Verdict>(check);
  if (mode.effective !== 'standard' || conclusion !== 'waiting')
    throw new Error(`The usual change is ${mode.effective} and ${conclusion}, not standard and waiting.`);
}

async function measure(folder: string): Promise<string> {
  const names = Object.keys(CASES) as Case[];
  for (const name of names) {
    const { main, change } = changeOf(CASES[name].files);
    makeRepository(join(folder, name), { main: { ...main, ...oldTasks(CASES[name].tasks - 1) }, change });
  }
  const [columns, targets]: [Record<Row, number>[], string[][]] = [[], []];
  for (const [form, options] of Object.entries(FORMS)) {
    const entries = names.map((name) => [name, warrant(join(folder, name), 'check', ...options)]);
    const checks: Record<Case, Program> = Object.fromEntries(entries);
    await requireFullVerdict(checks.usual);
    const ms = await race({ bare: BARE_NODE, ...checks });
    columns.push(ms);
    targets.push(
      under(`Memory for 10 files, ${form}`, (await peakMemory(checks.usual)).mib, 100, 'MiB'),
      timesAtMost(`3,000 files against 300, ${form}`, ms.huge / ms.large, 3),
    );
  }
  const row = (label: string, name: Row): string[] => [label, ...columns.map((ms) => amount(ms[name], 'ms'))];
  const method =
    '`warrant check` on a change with a policy and a full task: plan, to-do list, test cases, two reviews, handoff, ' +
    `approval and evidence. The changed files lie ${FILES_A_FOLDER} to a folder, and the repository is packed. ` +
    `Medians of ${ROUNDS} runs.`;
  const rows = [row('`node -e 0`', 'bare'), ...names.map((name) => row(CASES[name].label, name))];
  return section([method, table(['', ...Object.keys(FORMS)], rows)], targets);
}

export function run(): Promise<string> {
  return inScratchFolder(measure);
}
