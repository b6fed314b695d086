// The values that `init` puts into a policy: those of a recipe, and those for what it found.

import { type GateSettings, MODES } from '../../core/model/mode.ts';
import type { Policy, PresetName } from '../../core/model/policy.ts';
import { WITNESS_WORKFLOW } from '../../core/model/witness.ts';
import { unique } from '../../core/text/words.ts';
import type { PolicyLayer } from '../../formats/policy/resolve.ts';
import { DEFAULT_TASK_ROOTS } from '../../formats/task/layouts.ts';
import type { FoundBot } from './detect-bots.ts';
import { stepsOf, type TestSetup } from './runners/runner.ts';

export interface Choices {
  /** The App publishes the result. A number is its id. */
  app?: number | true;
  preset?: PresetName;
  solo?: boolean;
  agentsOnly?: boolean;
  from?: 'plangate';
  enforce?: boolean;
  witness?: boolean;
}

/** PlanGate's users keep every record as a file already. */
export function presetFor({ preset, from }: Choices): PresetName {
  return preset ?? (from ? 'full' : 'lean');
}

export interface Detected {
  /** The layers that the policy lies over. */
  parents?: PolicyLayer[];
  roots: string[];
  tests: TestSetup | null;
  checks: string[];
  bots: FoundBot[];
}

export interface PolicyEdit {
  field: string[];
  value: unknown;
  /** Stands above the top-level key, when that is new. */
  comment?: string;
}

const MODES_COMMENT = 'Where each risk mode differs from the preset.';
const PLAIN_NAME = /^\*\*\/[\w.-]+$/;
const NAMES_A_LINE = 6;

/** Sets a gate in each mode where the preset gives it one of the values `from`. */
function gate({ modes }: Policy, name: keyof GateSettings, from: unknown[], value: unknown): PolicyEdit[] {
  return MODES.filter((mode) => from.includes(modes[mode].gates[name])).map((mode) => ({
    field: ['modes', mode, 'gates', name],
    value,
    comment: MODES_COMMENT,
  }));
}

/** A recipe only ever asks less than the preset does. */
export function recipeEdits({ solo, agentsOnly, from }: Choices, preset: Policy): PolicyEdit[] {
  const recipes: [boolean | undefined, PolicyEdit[]][] = [
    [
      agentsOnly,
      [{ field: ['require_plan'], value: 'agents', comment: "Only what looks like an agent's work needs a plan." }],
    ],
    [
      solo,
      [
        { field: ['self_approval'], value: true, comment: 'You may approve pull requests opened under your own name.' },
        ...gate(preset, 'external_review', [true], false),
        { field: ['modes', 'critical', 'approvals'], value: 1, comment: MODES_COMMENT },
      ],
    ],
    [
      from === 'plangate',
      [
        ...gate(preset, 'acceptance', ['recorded', 'tested', 'witnessed'], 'claimed'),
        ...gate(preset, 'optimization', [true], 'note'),
      ],
    ],
  ];
  return recipes.flatMap(([chosen, edits]) => (chosen ? edits : []));
}

/** Under `all`, a name still helps: a check that never started cannot be told from one that does not exist. */
function checkEdits(names: string[], preset: Policy): PolicyEdit[] {
  const countAll = gate(preset, 'checks', [true, false, 'note', 'if_named'], 'all');
  const comment = 'Red CI never passes: no check may fail or be unfinished.';
  if (names.length === 0) return countAll.length > 0 ? [{ field: ['checks'], value: 'all', comment }] : [];
  const value = names.map((name) => ({ name, app: 'github-actions' }));
  return [...countAll, { field: ['checks'], value, comment: `${comment} These must also have run.` }];
}

/** The same globs on fewer lines. */
function folded(globs: readonly string[]): string[] {
  const names = globs.filter((glob) => PLAIN_NAME.test(glob)).map((glob) => glob.slice('**/'.length));
  const lines = Array.from({ length: Math.ceil(names.length / NAMES_A_LINE) }, (_, line) =>
    names.slice(line * NAMES_A_LINE, (line + 1) * NAMES_A_LINE),
  );
  return [
    ...lines.map((some) => `**/${some.length > 1 ? `{${some.join(',')}}` : some.join('')}`),
    ...globs.filter((glob) => !PLAIN_NAME.test(glob)),
  ];
}

function exemptEdits(bots: FoundBot[], { exempt }: Policy): PolicyEdit[] {
  if (bots.length === 0) return [];
  const value = [
    ...bots.map(({ author, paths }) => ({ authors: [author], paths })),
    ...exempt.map(({ authors, paths }) => ({ authors, paths: folded(paths) })),
  ];
  const comment =
    "Bots' changes to these paths need no plan, only CI and an approval. The last two rules are the defaults.";
  return [{ field: ['exempt'], value, comment }];
}

export function profileEdits(tests: TestSetup | null): PolicyEdit[] {
  if (!tests) return [];
  const comment = tests.test.report
    ? 'What `warrant witness` and `warrant verify` run.'
    : 'What `warrant verify` runs and records. Add `report: PATH`, so that tests can prove criteria.';
  return [{ field: ['verification_profiles'], value: { default: stepsOf(tests) }, comment }];
}

export const WITNESS_EDIT: PolicyEdit = {
  field: ['witness'],
  value: { workflow: WITNESS_WORKFLOW },
  comment: "The workflow in which CI shows that a change's tests fail without it.",
};

export function detectedEdits({ roots, tests, checks, bots }: Detected, preset: Policy): PolicyEdit[] {
  const edits = checkEdits(checks, preset);
  if (roots.some((root) => !DEFAULT_TASK_ROOTS.includes(root))) {
    const comment = 'The folders that hold task folders: yours, and the usual one of each planning tool.';
    edits.push({ field: ['task_roots'], value: unique([...roots, ...DEFAULT_TASK_ROOTS]), comment });
  }
  return [...edits, ...profileEdits(tests), ...exemptEdits(bots, preset)];
}
