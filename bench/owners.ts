import { join } from 'node:path';
import type { Verdict } from '../src/generated/verdict.ts';
import { describedChangeOf, FILES_A_FOLDER } from './support/change.ts';
import { amount, section, table, timesAtMost } from './support/figures.ts';
import { jsonFrom, type Program, ROUNDS, race, warrant } from './support/measure.ts';
import { inScratchFolder, makeRepository } from './support/repository.ts';

const FILES = 3000;
const LINES = 5000;
const TEAMS = 200;

const folderOf = (index: number): string => `/src/parts/area-${Math.floor(index / 10)}/unit-${index}/`;

/** A line with a wildcard in every name cannot be ruled out by looking a name up. */
const PATTERNS = {
  folders: (index: number): string => folderOf(index),
  mixed: (index: number): string =>
    [folderOf(index), `part-${index}.mjs`, `**/unit-${index}/*.mjs`, `/src/**/*-${index}.mjs`, `*.kind${index}`][
      index % 5
    ] as string,
  wildcards: (index: number): string => `*t-${index}.*`,
};

type Kind = keyof typeof PATTERNS;

const LABELS: Record<Kind, string> = {
  folders: 'each line names a folder',
  mixed: 'folders, names, extensions and `**`, in equal parts',
  wildcards: 'each line is like `*t-7.*`',
};

function codeOwners(kind: Kind): string {
  const line = (index: number): string => `${index === 0 ? '*' : PATTERNS[kind](index)} @acme/team-${index % TEAMS}\n`;
  return Array.from({ length: LINES }, (_, index) => line(index)).join('');
}

async function requireAllOwned(check: Program): Promise<void> {
  const { obstructions } = await jsonFrom<Verdict>(check);
  const owned = obstructions.flatMap(({ gate, paths }) => (gate === 'owners' ? paths : [])).length;
  if (owned !== FILES) throw new Error(`The gate waits for ${owned} files, and not for all ${FILES}.`);
}

async function measure(folder: string): Promise<string> {
  const { main, change } = describedChangeOf(FILES);
  const kinds = Object.keys(PATTERNS) as Kind[];
  const checkWith = (name: string, owners: Record<string, string>): Program => {
    const base = { ...main, '.github/warrant.yml': 'preset: lean\ncode_owners: require\n', ...owners };
    return warrant(makeRepository(join(folder, name), { main: base, change }), 'check', '--head', 'HEAD');
  };
  const entries = kinds.map((kind) => [kind, checkWith(kind, { CODEOWNERS: codeOwners(kind) })]);
  const checks: Record<Kind, Program> = Object.fromEntries(entries);
  for (const kind of kinds) await requireAllOwned(checks[kind]);
  const ms = await race({ none: checkWith('none', {}), ...checks });
  const method =
    `\`warrant check --head HEAD\` on ${amount(FILES)} changed files, ${FILES_A_FOLDER} to a folder, with a CODEOWNERS of ` +
    `${amount(LINES)} lines and ${TEAMS} teams that gives every file an owner. Medians of ${ROUNDS} runs.`;
  const rows = [['none', amount(ms.none, 'ms')], ...kinds.map((kind) => [LABELS[kind], amount(ms[kind], 'ms')])];
  return section(
    [method, table(['CODEOWNERS', 'Time'], rows)],
    kinds.map((kind) => timesAtMost(`Against no CODEOWNERS: ${LABELS[kind]}`, ms[kind] / ms.none, 2)),
  );
}

export function run(): Promise<string> {
  return inScratchFolder(measure);
}
