// What "stricter" means for each key of a policy. A value that cannot be shown to be as strict counts as looser.
import { isDeepStrictEqual } from 'node:util';
import { loginKey } from '../../core/model/login.ts';
import { MODES, type ModeRules } from '../../core/model/mode.ts';
import type { PolicyValues } from '../../core/model/policy.ts';
import { GATE_STRICTNESS } from '../../generated/gate-facts.ts';

/** Whether `after` asks for all that `before` does. */
type AsStrict<Value> = (after: Value, before: Value) => boolean;
type Comparisons<Values> = { [Key in keyof Values]: AsStrict<Values[Key]> };

export interface Loosening {
  field: string[];
  before: unknown;
  after: unknown;
}

function inOrder(...rows: unknown[][]): AsStrict<unknown> {
  return (after, before) => rows.some((row) => row.includes(before) && row.indexOf(after) >= row.indexOf(before));
}

function noneAdded<Item>(after: Item[], before: Item[], isAsStrict: AsStrict<Item> = isDeepStrictEqual): boolean {
  return after.every((item) => before.some((other) => isAsStrict(item, other)));
}

function noneRemoved<Item>(after: Item[], before: Item[]): boolean {
  return noneAdded(before, after);
}

const unchanged = isDeepStrictEqual;
const switchedOn = inOrder([false, true]);
const switchedOff = inOrder([true, false]);
const higher: AsStrict<number | null> = (after, before) => (after ?? 0) >= (before ?? 0);
const lower: AsStrict<number | null> = (after, before) => (after ?? Infinity) <= (before ?? Infinity);
const isHigherRole = inOrder(['role:write', 'role:maintain', 'role:admin']);

const KEYS: Comparisons<Omit<PolicyValues, 'modes'>> = {
  preset: unchanged,
  enforcement: inOrder(['advise', 'block']),
  result_name: inOrder(['shared', 'per_branch']),
  require_plan: inOrder(['agents', 'always']),
  // Files under a task root have no size, and a plan that is not found declares no mode: neither way is safe.
  task_roots: unchanged,
  plan_files: unchanged,
  brains: (after, before) =>
    noneAdded(after, before, (name, other) => loginKey(name) === loginKey(other) || isHigherRole(name, other)),
  maids: noneRemoved,
  self_approval: switchedOff,
  contributors_may_approve: switchedOff,
  code_owners: inOrder(['off', 'note', 'require']),
  request_reviews: switchedOn,
  settle_seconds: higher,
  delay_hours: higher,
  labels: unchanged,
  signers: (after, before) => noneAdded(Object.entries(after), Object.entries(before)),
  require_signature: switchedOn,
  floors: noneRemoved,
  rules: noneRemoved,
  size_ignore: noneAdded,
  size_keep: noneRemoved,
  size_ignore_moves: switchedOff,
  size_removed_weight: higher,
  vendor_folders: noneAdded,
  routine: noneAdded,
  checks: noneRemoved,
  ignore_checks: noneAdded,
  paired: noneRemoved,
  exempt: (after, before) =>
    noneAdded(
      after,
      before,
      (rule, other) => noneAdded(rule.authors, other.authors) && noneAdded(rule.paths, other.paths),
    ),
  canonical: noneRemoved,
  banned_words: noneRemoved,
  verification_profiles: unchanged,
  witness: unchanged,
  test_paths: unchanged,
  min_diff_coverage: higher,
  maid_registry: unchanged,
  intent_maid_routes: unchanged,
};

const CELLS: Comparisons<Omit<ModeRules, 'gates'>> = {
  max_files: lower,
  max_lines: lower,
  approvals: higher,
  fix_loop_cap: lower,
  plan_sources: noneAdded,
  plan_needs: (after, before) =>
    before.every((part) => after.includes(part) || (part === 'criteria_or_tests' && after.includes('criteria'))),
};

const GATE_CELLS: Comparisons<Record<string, unknown>> = Object.fromEntries(
  Object.entries(GATE_STRICTNESS).map(([id, rows]) => [id, inOrder(...rows)]),
);

function looserIn<Values>(outer: string[], table: Comparisons<Values>, after: Values, before: Values): Loosening[] {
  return (Object.keys(table) as (keyof Values & string)[])
    .filter((key) => !table[key](after[key], before[key]))
    .map((key) => ({ field: [...outer, key], before: before[key], after: after[key] }));
}

/** Each value of `after` that may ask for less than that of `before`. */
export function loosenings(after: PolicyValues, before: PolicyValues): Loosening[] {
  return [
    ...looserIn([], KEYS, after, before),
    ...MODES.flatMap((mode) => [
      ...looserIn(['modes', mode], CELLS, after.modes[mode], before.modes[mode]),
      ...looserIn(['modes', mode, 'gates'], GATE_CELLS, after.modes[mode].gates, before.modes[mode].gates),
    ]),
  ];
}
