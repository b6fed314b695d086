import { contract } from '../../core/gates/contract.ts';
import { GATES } from '../../core/gates/registry.ts';
import { type Gate, settingOf } from '../../core/model/gate.ts';
import { isAbove, MODES, type Mode, type ModeRules } from '../../core/model/mode.ts';
import type { Policy } from '../../core/model/policy.ts';
import { asList, type PolicyRule } from '../../core/model/rule.ts';
import { gateLabel } from '../../core/model/verdict.ts';
import { asCode, count, listOf } from '../../core/text/words.ts';
import { demandsOf } from '../../core/verdict/rule-summaries.ts';
import { asksForHandoff, isOthersReview } from '../../formats/task/templates.ts';

const DEPTHS = {
  none: 'run the checks that the change could affect; no record is needed.',
  checked:
    'test each criterion, and report what fails or was not run. CI is the evidence, so write no file of results.',
  claimed: 'write a result for every criterion under `## Results` in handoff.md.',
  recorded: 'a passing `warrant verify <task>` on the final code, and a test or a written result for every criterion.',
  tested:
    'a passing `warrant verify <task>` on the final code, and a passing test for every criterion not marked (manual).',
};
const PROOF = "A test proves a criterion when its name holds the task's id and the criterion's id.";

const EACH_TESTED = 'a passing test for every criterion not marked (manual).';
const WITNESSED_DEPTHS = {
  ...DEPTHS,
  recorded: 'a passing run of the witness, and a test or a written result for every criterion.',
  tested: EACH_TESTED,
  witnessed: EACH_TESTED,
  proven: `${EACH_TESTED} It must fail without the change, unless the criterion is marked (keeps).`,
};
const WITNESSED_PROOF = `${PROOF} In a test that you add, the criterion's id is enough.`;
const WITNESS =
  'The witness runs the tests in CI, with and without the change, so commit no record of a run. Run `warrant witness` before you push.';

const PROVISOS: Record<string, string> = {
  note: ', reported but not blocking',
  if_present: ', if the task has one',
  if_listed: ', if the plan lists files',
};

function depthOf({ gates }: ModeRules): keyof typeof DEPTHS {
  const { acceptance } = gates;
  if (acceptance === false) return 'none';
  if (acceptance === 'witnessed' || acceptance === 'proven') return 'tested';
  if (acceptance === 'recorded' || acceptance === 'tested' || acceptance === 'checked') return acceptance;
  return asksForHandoff(gates) ? 'claimed' : 'checked';
}

function depthLine({ witness }: Policy, rules: ModeRules): string {
  const { acceptance } = rules.gates;
  const depth = depthOf(rules);
  const [name, demand] =
    witness && (acceptance === 'witnessed' || acceptance === 'proven')
      ? [acceptance, WITNESSED_DEPTHS[acceptance]]
      : [depth, (witness ? WITNESSED_DEPTHS : DEPTHS)[depth]];
  const naming = depth === 'none' ? '' : ` ${witness ? WITNESSED_PROOF : PROOF}`;
  return `Depth of verification (${name}): ${demand}${naming}`;
}

/** A contract that is there binds the work. Any other such record only has to be left alone. */
function isUnasked(gate: Gate, rules: ModeRules): boolean {
  return gate !== contract && settingOf(gate, rules) === 'if_present';
}

function gateLines(policy: Policy, rules: ModeRules): string[] {
  return GATES.flatMap((gate) => {
    const setting = settingOf(gate, rules);
    const demand = gate.briefing ? gate.briefing(policy, rules) : gate.about;
    if (setting === false || demand === null || isUnasked(gate, rules)) return [];
    return [`- ${gateLabel(gate.id)}${PROVISOS[String(setting)] ?? ''}: ${demand}`];
  });
}

/** What the list of gates leaves open: which of them the agent is to work on, and when. */
function whoAndWhen(rules: ModeRules): string[] {
  const labels = (gates: Gate[]): string =>
    listOf(
      gates.map(({ id }) => id),
      gates.length,
    );
  const unasked = GATES.filter((gate) => isUnasked(gate, rules));
  const ofOthers = GATES.filter((gate) => isOthersReview(gate) && settingOf(gate, rules) === true);
  return [
    unasked.length > 0 &&
      `Write no file for ${labels(unasked)}. One that the task has already still blocks if it rejects.`,
    ofOthers.length > 0 && `Never write the record for ${labels(ofOthers)} of your own work: somebody else reviews it.`,
    rules.gates.plan_approval === 'act' &&
      rules.gates.plan_first !== true &&
      'The plan needs no approval before the code: a Brain approves both together on the pull request.',
  ].filter((line) => line !== false);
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

function ruleLine(rule: PolicyRule): string {
  const { agent, ...lists } = rule.when;
  const conditions = Object.entries(lists).map(([key, items]) => `${key} ${asCode(asList(items))}`);
  const demands = demandsOf(rule);
  const sentences = [demands.length > 0 && `Needs ${listOf(demands, demands.length)}.`, rule.then.note];
  return `- ${rule.name} (${[...(agent ? ['an agent wrote it'] : []), ...conditions].join('; ')}): ${sentences.filter(Boolean).join(' ')}`;
}

/** What the gate asks in a mode, from the same table that the gate reads. `effective` is the mode that it will use. */
export function riskRules(policy: Policy, mode: Mode, effective: Mode = mode): string {
  const rules = policy.modes[mode];
  const raising = raisingLines(policy);
  const forAgents = policy.rules.filter(({ when }) => when.agent !== false).map(ruleLine);
  return [
    isAbove(effective, mode) &&
      `Warning: the gate judges this task as ${effective}. These are the rules of ${mode}, and meeting them is not enough.`,
    ['Required gates, over the whole life of the task:', ...gateLines(policy, rules)].join('\n'),
    whoAndWhen(rules).join(' '),
    depthLine(policy, rules),
    policy.witness && WITNESS,
    `Fix-loop cap: ${rules.fix_loop_cap}. Stop if the work still fails after that many attempts.`,
    raising.length > 0 && ['The mode rises with what the change touches:', ...raising].join('\n'),
    forAgents.length > 0 &&
      ['Each of these rules asks for more of a change that meets all its conditions:', ...forAgents].join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}
