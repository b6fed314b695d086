// What it costs the built Action to read and judge a witness's record.
import { join } from 'node:path';
import { stringify } from 'yaml';
import { LIMITS } from '../src/core/model/limits.ts';
import type { TestGroup, WitnessedTest, WitnessRecord } from '../src/generated/witness.ts';
import { recordOf, WITNESS_BASE, WITNESS_POLICY } from '../test/bot/witnessed.ts';
import { prepareAction } from '../test/sandbox/drivers/action.ts';
import { startSandbox } from '../test/sandbox/index.ts';
import { describedChangeOf } from './support/change.ts';
import { amount, atMost, section, table, under } from './support/figures.ts';
import { peakMemory, runOnce } from './support/measure.ts';
import { approvedPull, PULL } from './support/pull.ts';
import { inScratchFolder } from './support/repository.ts';

const TESTS = 100_000;
const TESTS_A_FILE = 50;

interface RecordCase {
  label: string;
  /** The file that is uploaded. Without one, the policy has no witness. */
  text?(record: WitnessRecord): string;
  /** What the report must say. */
  says: string;
}

interface ReadingCost {
  row: string[];
  requests: number;
  mib: number;
}

const nameOf = (at: number): string => `refuses a token of kind ${at} that is an hour old`;
const fileOf = (at: number): string => `test/tokens/kind-${Math.floor(at / TESTS_A_FILE)}.test.ts`;

function withOldTests(record: WitnessRecord): string {
  const group = (first: number): TestGroup => ({
    file: fileOf(first),
    suites: ['expiry'],
    passed: Array.from({ length: TESTS_A_FILE }, (_, at) => nameOf(first + at)),
  });
  const groups = Array.from({ length: TESTS / TESTS_A_FILE }, (_, at) => group(at * TESTS_A_FILE));
  return JSON.stringify({ ...record, other_tests: groups });
}

function withNewTests(record: WitnessRecord): string {
  const outcome = { change: 'added', head: 'passed', without_change: 'failed' } as const;
  const test = (at: number): WitnessedTest => ({ name: nameOf(at), file: fileOf(at), ...outcome });
  return JSON.stringify({ ...record, tests: Array.from({ length: TESTS }, (_, at) => test(at)) });
}

/** Values that take much more memory than bytes, at the start of the list of tests. */
function padded(values: string): (record: WitnessRecord) => string {
  return (record) => JSON.stringify(record).replace('"tests":[', `$&${values}`);
}

const MOST_OBJECTS = LIMITS.witnessValues / 2 - 100;
const PROVEN = 'fails without this change';
const READINGS = {
  none: { label: 'No witness in the policy', says: 'Mode' },
  one: { label: 'One test', text: (record) => JSON.stringify(record), says: PROVEN },
  old: { label: `${amount(TESTS)} tests, one of them new`, text: withOldTests, says: PROVEN },
  added: { label: `${amount(TESTS)} tests, all new`, text: withNewTests, says: PROVEN },
  objects: {
    label: `Refused: ${amount(MOST_OBJECTS)} empty objects`,
    text: padded('{},'.repeat(MOST_OBJECTS)),
    says: 'record is not valid',
  },
  dense: { label: 'Refused: 5 million of them', text: padded('{},'.repeat(5e6)), says: 'which is the limit' },
} satisfies Record<string, RecordCase>;

async function measure(folder: string, { label, text, says }: RecordCase): Promise<ReadingCost> {
  const { main, change, description } = describedChangeOf(10);
  const { witness, verification_profiles } = WITNESS_POLICY;
  const policy = stringify({ preset: 'lean', verification_profiles, ...(text && { witness }) });
  const github = await startSandbox({ files: { ...(text && WITNESS_BASE), ...main, '.github/warrant.yml': policy } });
  try {
    const { payload } = await approvedPull(github, change, description);
    const file = text?.(await recordOf(github, PULL)) ?? '';
    if (text) github.witness(PULL, file);
    const step = prepareAction(github.world, folder, 'pull_request_target', payload, {});
    const program = { args: [step.main], cwd: step.cwd, env: step.env, statuses: [0, 1] };
    github.requests.length = 0;
    const { ms } = await runOnce(program);
    const [requests, downloads] = [github.requests.length, github.downloads.length];
    const report = github.comments(PULL)[0]?.body;
    if (!report?.includes(says)) throw new Error(`${label}: the report does not say "${says}":\n${report}`);
    const { mib } = await peakMemory(program);
    const cells = [amount(file.length / 1024, 'KiB'), amount(requests), amount(downloads), amount(ms, 'ms')];
    return { row: [label, ...cells, amount(mib, 'MiB')], requests, mib };
  } finally {
    await github.close();
  }
}

export function run(): Promise<string> {
  return inScratchFolder(async (folder) => {
    const seen = {} as Record<keyof typeof READINGS, ReadingCost>;
    for (const [name, reading] of Object.entries(READINGS))
      seen[name as keyof typeof READINGS] = await measure(join(folder, name), reading);
    const method =
      'The Action judges a lean pull request of 10 files, with two criteria in its description, on the sandbox. ' +
      "Requests, downloads and time are those of one run, whose time includes the sandbox's.";
    const rows = Object.values(seen).map(({ row }) => row);
    return section(
      [method, table(['', 'Record', 'Requests', 'Downloads', 'Time', 'Memory'], rows)],
      [
        atMost('Requests that a record adds', seen.added.requests - seen.none.requests, 3),
        under(`Memory, ${amount(TESTS)} tests`, Math.max(seen.old.mib, seen.added.mib), 200, 'MiB'),
      ],
    );
  });
}
