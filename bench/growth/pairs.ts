// Two things that grow together, where comparing each with each would be quadratic.
import { commandsIn } from '../../src/core/approvals/commands.ts';
import type { TreeEntry } from '../../src/core/model/files.ts';
import type { PullEvent } from '../../src/core/model/pull.ts';
import type { Snapshot } from '../../src/core/model/snapshot.ts';
import type { Objects } from '../../src/core/model/source.ts';
import { judge } from '../../src/core/verdict/judge.ts';
import { proofCollector } from '../../src/formats/test-names/tally.ts';
import { reportVerdict } from '../../src/report/pipeline/verdict.ts';
import { generatedMatcher } from '../../src/sources/snapshot/generated-files.ts';
import { differences } from '../../src/sources/snapshot/same-change.ts';
import { PLAN, planOf, taskOf } from '../../test/formats/task/folder.ts';
import { times } from '../../test/fuzz/at-limits.ts';
import { contractText, NOW, pullWith, snapshotOf, sourceOf } from '../../test/support/facts.ts';
import { manyFiles } from '../support/repository.ts';
import { type Family, family, listOf } from './family.ts';

const MOST_PATHS = 3000;
const TASK = 'docs/working/TASK-1';

const criteria = (size: number): string =>
  `## Acceptance Criteria\n${times(size, (at) => `- AC-${at}: kind ${at} is refused (test: \`kind ${at}\`)\n`)}`;
const pathOf = (at: number): string => `src/unit-${at % 50}/part-${at}.ts`;
const code = (size: number): Record<string, string> => manyFiles(size, (at) => [pathOf(at), 'new']);
const report = (snapshot: Snapshot): unknown => reportVerdict(judge(snapshot).verdict, { format: 'markdown' });

function scoped(size: number, entries: string): Promise<Snapshot> {
  return snapshotOf({ change: code(size), records: { 'plan.md': `${PLAN}${entries}` } });
}

function contracted(tasks: number): Promise<Snapshot> {
  const contract = (at: number): string =>
    contractText({ contract: { allowed_operations: [`change src/unit-${at}/`] } });
  const plans = manyFiles(tasks, (at) => [`${TASK}${at}/plan.md`, PLAN]);
  const contracts = manyFiles(tasks, (at) => [`${TASK}${at}/contract.yml`, contract(at)]);
  return snapshotOf({ change: { ...code(tasks * 60), ...plans, ...contracts } });
}

/** As many of each command, in this order. */
async function commanded(size: number, commands: string[]): Promise<Snapshot> {
  const common = { kind: 'command', editedBy: 'nobody', viaApp: false, at: NOW } as const;
  const actor = { login: 'reviewer-a', bot: false };
  const events = commandsIn(commands.map((words) => `/warrant ${words}`).join('\n')).flatMap((command) =>
    listOf(size / commands.length, (at): PullEvent => ({ ...common, actor, command, commentId: String(at) })),
  );
  return { ...(await snapshotOf({})), pull: pullWith({}, { events }) };
}

/** A file whose first line the base changed, and whose last line the change did. */
function rebased(lines: string): () => Promise<string[]> {
  const texts = [`a\n${lines}a\n`, `a\n${lines}b\n`, `b\n${lines}a\n`, `b\n${lines}b\n`];
  const [base, ours, theirs, merged] = listOf(4, (at): TreeEntry => ({ mode: 0o100644, id: String(at) }));
  const objects = {
    size: async (): Promise<number> => lines.length,
    bytes: async (id: string): Promise<Uint8Array> => Buffer.from(texts[Number(id)] ?? ''),
  } as Partial<Objects> as Objects;
  const deltas = (before?: TreeEntry, after?: TreeEntry): Parameters<typeof differences>[1] =>
    new Map([['a', { before: before ?? null, after: after ?? null }]]);
  return (): Promise<string[]> => differences(objects, deltas(base, ours), deltas(theirs, merged), []);
}

export function pairFamilies(): Family[] {
  const rows =
    (name: string, header: string, row: (at: number) => string) =>
    (size: number): Record<string, string> => ({
      'plan.md': criteria(size),
      [name]: `## Results\n\n${header}\n|-|-|\n${times(size, row)}`,
    });
  return [
    family(
      'Listed files and paths',
      MOST_PATHS,
      (size) =>
        scoped(
          size,
          times(size, (at) => `- ${pathOf(at)}\n`),
        ),
      report,
    ),
    family(
      'Globs and paths',
      MOST_PATHS,
      (size) =>
        scoped(
          size,
          times(size / 3 - 1, (at) => `- src/*/*-${at}?.js\n`),
        ),
      report,
    ),
    family(
      'Globs without plain text, and paths',
      MOST_PATHS,
      (size) =>
        scoped(
          size,
          times(size / 3 - 1, (at) => `- \`**/${'?'.repeat(16 + (at % 4))}\`\n`),
        ),
      report,
    ),
    family(
      'Attributes and paths',
      MOST_PATHS,
      (size) =>
        sourceOf({
          base: { '.gitattributes': times(size, (at) => `*.g${at} linguist-generated\n`) },
          change: manyFiles(size, (at) => [`${at}.ts`, 'new']),
        }),
      async (source) => source.files.map(({ path }) => path).filter(await generatedMatcher(source)),
    ),
    family('Contracts and paths', 48, contracted, report),
    family(
      'Criteria and claims',
      4000,
      rows('handoff.md', '|AC|Result|', (at) => `|AC-${at}..AC-${at + 9}|PASS|\n`),
      taskOf,
    ),
    family(
      'Criteria and claims by wording',
      4000,
      rows('handoff.md', '|AC|Result|', (at) => `|kind ${at} refused|PASS|\n`),
      taskOf,
    ),
    family(
      'Criteria and test cases',
      4000,
      rows('test-cases.md', '|Case|AC|', (at) => `|TC-${at}|AC-${at}|\n`),
      taskOf,
    ),
    family(
      'Criteria and tests',
      4000,
      (size) => planOf(criteria(size)).criteria,
      (all) => {
        const collector = proofCollector('T-1', all);
        for (const { id, testNames } of all)
          collector.add({ suites: ['T-1', id], classname: '', name: `${testNames}`, outcome: 'passed' });
        return collector.proofs();
      },
    ),
    family(
      'Criteria in a report',
      4000,
      (size) => snapshotOf({ records: { 'plan.md': `Mode: standard\n${criteria(size)}` } }),
      report,
    ),
    ...[['approve'], ['unhold', 'hold a'], ['approve', 'revoke'], ['waive scope a', 'mode ultra_light a']].map(
      (commands) => family(`Commands: ${commands.join(', then ')}`, 8000, (size) => commanded(size, commands), report),
    ),
    family(
      'A rebase of distinct lines',
      12_000,
      (size) => rebased(times(size, (at) => `${at}\n`)),
      (work) => work(),
    ),
    family(
      'A rebase of repeated lines',
      12_000,
      (size) => rebased(times(size, (at) => `${(at * at) % 7}\n`)),
      (work) => work(),
    ),
  ];
}
