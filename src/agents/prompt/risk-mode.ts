import { GATES } from '../../core/gates/registry.ts';
import { settingOf } from '../../core/model/gate.ts';
import { isAbove, MODES, type Mode, type ModeRules } from '../../core/model/mode.ts';
import type { Policy } from '../../core/model/policy.ts';
import { gateLabel } from '../../core/model/verdict.ts';
import { asCode, count } from '../../core/text/words.ts';

const DEPTHS = {
  none: 'run the checks that the change could affect; no record is needed.',
  claimed: 'write a result for every criterion under `## Results` in handoff.md.',
  recorded: 'a passing `warrant verify <task>` on the final code, and a test or a written result for every criterion.',
  tested:
    'a passing `warrant verify <task>` on the final code, and a passing test for every criterion not marked (manual).',
};
const PROOF = "A test proves a criterion when its name holds the task's id and the criterion's id.";

function depthOf({ gates: { acceptance } }: ModeRules): keyof typeof DEPTHS {
  if (acceptance === false) return 'none';
  return acceptance === 'recorded' || acceptance === 'tested' ? acceptance : 'claimed';
}

function gateLines(policy: Policy, rules: ModeRules): string[] {
  return GATES.flatMap((gate) => {
    const setting = settingOf(gate, rules);
    const demand = gate.briefing ? gate.briefing(policy, rules) : gate.about;
    if (setting === false || demand === null) return [];
    const proviso = { note: ', reported but not blocking', if_present: ', if the task has one' }[String(setting)] ?? '';
    return [`- ${gateLabel(gate.id)}${proviso}: ${demand}`];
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
    ...floors.map(({ paths, mode }) => `- At least ${mode}: ${asCode(paths)}.`),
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
