import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS } from '../src/core/model/limits.ts';
import { filled, LIMIT_CASES, type LimitCase, nestedReport } from '../test/fuzz/at-limits.ts';
import { startSandbox } from '../test/sandbox/index.ts';
import { amount, table } from './support/figures.ts';
import { runOnce, warrant } from './support/measure.ts';
import { inScratchFolder, makeRepository, manyFiles } from './support/repository.ts';

const CAP_BYTES = 512 * 2 ** 20;
const MOST_FILES = 3000;
const CAPPED = ['/usr/bin/time', '-f', 'used:%e:%U:%S:%M', 'prlimit', `--data=${CAP_BYTES}`];

interface Attempt {
  /** What the user is told. */
  said: string;
  worked: boolean;
  stderr: string;
}

interface Trial extends Pick<LimitCase, 'limit' | 'refusal'> {
  attempt(size: number, folder: string): Promise<Attempt>;
}

function checking({ change, ...rest }: LimitCase): Trial {
  const attempt: Trial['attempt'] = async (size, folder) => {
    makeRepository(folder, { main: { 'README.md': 'demo\n' }, change: change(size) });
    const program = { ...warrant(folder, 'check', '--format', 'json'), statuses: [0, 1, 2] };
    const { stdout, stderr } = await runOnce(program, CAPPED);
    return { said: stdout + stderr, worked: stdout !== '' && !/"code": "\w+_invalid"/.test(stdout), stderr };
  };
  return { ...rest, attempt };
}

function verifying(report: (size: number) => string): Trial['attempt'] {
  return async (size, folder) => {
    const task = LIMIT_CASES['Nesting in Markdown']?.change(1) ?? {};
    makeRepository(folder, { main: { '.gitignore': '*.xml\n' }, change: task });
    writeFileSync(join(folder, 'made.xml'), report(size));
    const step = ['sh', '-c', 'mv made.xml report.xml && touch report.xml'];
    const { stdout, stderr } = await runOnce(
      warrant(folder, 'verify', 'T-1', '--junit', 'report.xml', '--', ...step),
      CAPPED,
    );
    const record = JSON.parse(readFileSync(join(folder, 'docs/working/T-1/evidence/run.json'), 'utf8'));
    return { said: stdout + stderr, worked: record.passed && record.criteria[0].passed > 0, stderr };
  };
}

async function actingOn(files: number, folder: string): Promise<Attempt> {
  const node = join(folder, 'capped-node');
  // Some other shells drop variables with a hyphen, which the inputs have.
  writeFileSync(node, `#!/bin/bash\nexec ${CAPPED.join(' ')} '${process.execPath}' "$@"\n`, { mode: 0o755 });
  const github = await startSandbox({ validate: false });
  try {
    github.as('agent').commit(
      'many',
      manyFiles(files, (at) => [`src/${at % 30}/${at}.ts`, `${at}\n`]),
    );
    const pull = await github.as('agent').open('many');
    const { stdout, stderr, summary } = await github.runActionOn(pull, { node });
    return { said: stdout + summary, worked: summary.includes(`${files} files`), stderr };
  } finally {
    await github.close();
  }
}

const testCase = (at: number): string =>
  `<testcase classname="tokens.T-1.Expiry" name="AC-1 refuses an old token of kind ${at}" time="0.001"/>\n`;

const TRIALS: Record<string, Trial> = {
  ...Object.fromEntries(Object.entries(LIMIT_CASES).map(([name, each]) => [name, checking(each)])),
  'Nesting in XML': { limit: LIMITS.nesting, refusal: /nested more than 64/, attempt: verifying(nestedReport) },
  'Bytes of a JUnit report': {
    limit: LIMITS.reportBytes,
    refusal: /over the limit of 64 MiB/,
    attempt: verifying((bytes) => filled(bytes, '<testsuite>\n', testCase, '</testsuite>')),
  },
  'Files of a pull request': { limit: MOST_FILES, refusal: /lists no more than 3000/, attempt: actingOn },
};

function usageIn({ stderr }: Attempt, mostSeconds: number = Number.POSITIVE_INFINITY): string {
  const [wall = 0, user = 0, system = 0, kib = 0] = /used:(.*)/.exec(stderr)?.[1]?.split(':').map(Number) ?? [];
  const figures = `${wall.toFixed(2)} s, ${(user + system).toFixed(2)} s CPU, ${amount(kib / 1024, 'MiB')}`;
  return wall <= mostSeconds ? figures : `**${figures}: missed**`;
}

export async function run(): Promise<string> {
  const rows: string[][] = [];
  for (const [name, { limit, refusal, attempt }] of Object.entries(TRIALS)) {
    const at = await inScratchFolder((folder) => attempt(limit, folder));
    if (!at.worked || refusal.test(at.said)) throw new Error(`${name}: the limit fails.\n${at.said.slice(0, 2000)}`);
    const over = await inScratchFolder((folder) => attempt(limit + 1, folder));
    if (!refusal.test(over.said)) throw new Error(`${name}: one more is not refused.\n${over.said.slice(0, 2000)}`);
    rows.push([name, amount(limit), usageIn(at), usageIn(over, 1)]);
  }
  return [
    'One run each of `warrant check`, of `warrant verify` for JUnit, and of the Action on the sandbox for files. ' +
      '`prlimit --data` caps each process at 512 MiB. GNU `time` gives wall time, CPU time with that of git, and the ' +
      "highest resident size. The Action's wall time includes the sandbox's. A refusal should take under a second.",
    table(['', 'Limit', 'At the limit: works', 'One more: refused'], rows),
  ].join('\n\n');
}
