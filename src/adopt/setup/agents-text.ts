// What AGENTS.md tells an agent. Every step follows from the policy's mode table.
import type { ReviewGate } from '../../core/model/gate.ts';
import { MODES, type Mode, type ModeRules } from '../../core/model/mode.ts';
import type { Policy } from '../../core/model/policy.ts';
import { listOf, unique } from '../../core/text/words.ts';
import { HANDOFF } from '../../formats/task/file-names.ts';
import { asksForHandoff, isOthersReview, reviewFiles } from '../../formats/task/templates.ts';

const OPENING = `## Getting a change merged

Warrant gates every pull request here. \`warrant check\` says which risk mode a change is in, what it lacks, and whose move
that is: the author's, which is yours, or a Brain's. A Brain is a person who may approve.`;

const CLOSING = `Never approve for a person: do not run \`warrant approve\`, apply an approval label, or comment \`/warrant approve\`. Do not
edit the policy, an approval or recorded evidence to get through.`;

const OPEN_IT = 'Open the pull request once `warrant check` no longer says `obstructed`.';

const NEED_A_RUN: unknown[] = ['recorded', 'tested', 'witnessed'];

const WITNESS = `CI runs your tests with and without your change, and shows the reviewer each old test that you removed, skipped or
altered. So write a test that fails without the change; \`warrant witness\` shows beforehand whether it does. If behaviour
is meant to stay the same, write \`Behaviour: unchanged\` in the description.`;

const DESCRIPTION_STEPS = [
  `Make the change, with its tests. Create no file for the gate: the pull request's description is your plan.`,
  `In the description, state the goal under \`## Summary\`. Under \`## Test plan\`, list each behaviour that must hold and
how you tested it, and tick only what you saw pass. Under \`## Known issues\`, say what does not work or was not tested.
Name the issue, if there is one: \`Fixes #12\`.`,
  'Save the description outside the repository, and try it with `warrant check --description FILE`.',
  `Open the pull request once that no longer says \`obstructed\`. CI and a Brain's approval come afterwards; if CI fails,
mend it. A later edit to the goal, the test plan or the known issues needs a new approval.`,
];

function numbered(steps: (string | false)[]): string {
  return steps
    .filter((step) => step !== false)
    .map((step, at) => `${at + 1}. ${step.replaceAll('\n', '\n   ')}`)
    .join('\n');
}

function inCode(words: string[], joiner: string): string {
  return listOf(
    words.map((word) => `\`${word}\``),
    words.length,
    joiner,
  );
}

function planningStep(modes: Mode[]): string {
  const opening = "Plan first: use the task's folder if it has one, else run";
  if (modes.length === 1) return `${opening} \`warrant new <task> --mode ${modes[0]}\`.`;
  return `${opening} \`warrant new <task> --mode <mode>\`, with
\`${modes[0]}\` for a small change. If \`warrant check\` later names a higher mode, run it again with that one.`;
}

function folderSteps(policy: Policy, modes: Mode[]): string {
  const table = modes.map((mode) => policy.modes[mode].gates);
  const files = (isWanted: (gate: ReviewGate) => boolean): string[] =>
    unique(table.flatMap((gates) => reviewFiles(gates, isWanted)));
  const ofOthers = files(isOthersReview);
  const ofPlan = files((gate) => !isOthersReview(gate) && !gate.review.ofThisChange);
  const ofCode = [
    ...(table.some(asksForHandoff) ? [HANDOFF] : []),
    ...files((gate) => !isOthersReview(gate) && gate.review.ofThisChange),
  ];
  return numbered([
    planningStep(modes),
    `Fill in the plan${ofPlan.length > 0 ? `, and your own check of it in ${inCode(ofPlan, 'and')}` : ''}. Put \`Task: <task>\` in a commit message.`,
    table.some((gates) => gates.plan_approval === true || gates.plan_first === true) &&
      `Run \`warrant check\` before you write code. If it asks for the plan's approval, stop and ask a Brain. A later edit to
the plan needs a new approval.`,
    "Change only the files that the plan lists. Put the task's id and the criterion's id in each test's name.",
    !policy.witness &&
      table.some(({ acceptance }) => NEED_A_RUN.includes(acceptance)) &&
      'After your last edit, run `warrant verify <task>` and commit what it records.',
    ofCode.length > 0 && `Fill in ${inCode(ofCode, 'and')}, where the folder has one.\nSay what does not work.`,
    ofOthers.length > 0
      ? `Never write ${inCode(ofOthers, 'or')}, even if \`warrant check\` lacks it: somebody else reviews
your work. Open the pull request once nothing else is marked ✗, and say there which review it needs.`
      : OPEN_IT,
  ]);
}

function planPlaces({ plan_sources: sources }: ModeRules): string {
  const places = { issue: 'an issue, named with `Fixes #12`', file: "a file that the policy's `plan_files` matches" };
  return listOf(
    Object.entries(places).flatMap(([source, words]) => (sources.some((each) => each === source) ? [words] : [])),
    2,
    'or',
  );
}

export function agentsText(policy: Policy): string {
  const { modes } = policy;
  const planned = MODES.filter((mode) => modes[mode].gates.plan === true);
  const taking = (source: 'description' | 'folder'): Mode[] =>
    planned.filter((mode) => modes[mode].plan_sources.includes(source));
  const described = taking('description');
  const inFolder = taking('folder').filter((mode) => !described.includes(mode));
  const elsewhere = planned.filter((mode) => !described.includes(mode) && !inFolder.includes(mode));
  const folderModes = inCode(inFolder, 'or');
  const unless = planned.includes('ultra_light') ? 'A' : 'Unless it is tiny, which is the mode `ultra_light`, a';
  const whenFolder =
    described.length > 0
      ? `Only if \`warrant check\` puts the change in ${folderModes} mode does it need a task folder:`
      : `${unless} change needs a task folder:`;
  return [
    OPENING,
    described.length > 0 && numbered(DESCRIPTION_STEPS),
    inFolder.length > 0 && `${whenFolder}\n\n${folderSteps(policy, inFolder)}`,
    ...elsewhere.map((mode) => `In \`${mode}\` mode, write the plan in ${planPlaces(modes[mode])}.`),
    planned.length === 0 && OPEN_IT,
    policy.witness !== null && WITNESS,
    CLOSING,
  ]
    .filter(Boolean)
    .join('\n\n');
}
