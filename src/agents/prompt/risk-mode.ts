import { GATES } from '../../core/gates/registry.ts';
import type { Gate, TableGateId } from '../../core/model/gate.ts';
import { isAbove, MODES, type Mode, type ModeRules } from '../../core/model/mode.ts';
import type { Policy } from '../../core/model/policy.ts';
import { type GateId, gateLabel } from '../../core/model/verdict.ts';
import { count, listOf } from '../../core/text/words.ts';

const DEPTHS = {
  none: 'run the checks that the change could affect; no record is needed.',
  claimed: 'write a result for every criterion under `## Results` in handoff.md.',
  recorded: 'a passing `warrant verify <task>` on the final code, and a test or a written result for every criterion.',
  tested:
    'a passing `warrant verify <task>` on the final code, and a passing test for every criterion not marked (manual).',
};
const PROOF = "A test proves a criterion when its name holds the task's id and the criterion's id.";

/** These judge the repository's set-up or a Brain's pause, and no work can meet them. */
const NOT_THE_MAIDS: GateId[] = ['policy', 'hold'];

function codes(items: readonly string[]): string {
  return items.map((item) => `\`${item}\``).join(', ');
}

function depthOf({ gates: { acceptance } }: ModeRules): keyof typeof DEPTHS {
  if (acceptance === false) return 'none';
  return acceptance === 'recorded' || acceptance === 'tested' ? acceptance : 'claimed';
}

/** A gate's own description, except where the policy's values say it more exactly. */
function demandOf(gate: Gate, policy: Policy, rules: ModeRules): string {
  const forPaths = (paths?: string[]): string => (paths ? ` (for ${codes(paths)})` : '');
  switch (gate.id) {
    case 'plan':
      return rules.plan_needs.length ? `The plan states its ${listOf(rules.plan_needs, 9)}.` : 'The task has a plan.';
    case 'acceptance':
      return 'Every criterion holds, at the depth given below.';
    case 'paired':
      return policy.paired.map(({ when, also }) => `A change to ${codes(when)} needs one to ${codes(also)}.`).join(' ');
    case 'checks':
      if (policy.checks.length === 0) return 'At least one CI check succeeds, and none fails.';
      return `These succeed in CI: ${policy.checks.map(({ name, paths }) => codes([name]) + forPaths(paths)).join(', ')}.`;
    case 'merge_approval':
      return `The finished change is approved by ${count(rules.approvals, 'Brain')}.`;
    default:
      return gate.about;
  }
}

function gateLines(policy: Policy, rules: ModeRules): string[] {
  return GATES.flatMap((gate) => {
    const setting = gate.id === 'paired' ? policy.paired.length > 0 : (rules.gates[gate.id as TableGateId] ?? true);
    const idle = setting === false || (setting === 'if_named' && policy.checks.length === 0);
    if (idle || NOT_THE_MAIDS.includes(gate.id)) return [];
    const proviso = { note: ', reported but not blocking', if_present: ', if the task has one' }[String(setting)] ?? '';
    return [`- ${gateLabel(gate.id)}${proviso}: ${demandOf(gate, policy, rules)}`];
  });
}

function raisingLines({ modes, floors }: Policy): string[] {
  const sizes = MODES.flatMap((mode) => {
    const { max_files: files, max_lines: lines } = modes[mode];
    const limits = [
      ...(files === null ? [] : [count(files, 'file')]),
      ...(lines === null ? [] : [count(lines, 'line')]),
    ];
    return limits.length > 0 ? [`${mode} up to ${limits.join(' and ')}`] : [];
  });
  return [
    ...(sizes.length > 0 ? [`- Size: ${sizes.join('; ')}.`] : []),
    ...floors.map(({ paths, mode }) => `- At least ${mode}: ${codes(paths)}.`),
  ];
}

/** What the gate asks in a mode, from the same table that the gate reads. `effective` is the mode that it will use. */
export function riskRules(policy: Policy, mode: Mode, effective: Mode = mode): string {
  const rules = policy.modes[mode];
  const depth = depthOf(rules);
  const raising = raisingLines(policy);
  return [
    isAbove(effective, mode) &&
      `Warning: the gate judges this task as ${effective}. These are the rules of ${mode}, and meeting them is not enough.`,
    ['Required gates, over the whole life of the task:', ...gateLines(policy, rules)].join('\n'),
    `Depth of verification (${depth}): ${DEPTHS[depth]}${depth === 'none' ? '' : ` ${PROOF}`}`,
    `Fix-loop cap: ${rules.fix_loop_cap}. Stop if the work still fails after that many attempts.`,
    raising.length > 0 && ['The mode rises with what the change touches:', ...raising].join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}
