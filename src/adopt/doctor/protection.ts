import { RESULT_NAMES } from '../../core/model/pull.ts';
import { listOf } from '../../core/text/words.ts';
import { requires } from '../../sources/github/protection.ts';
import {
  ACTIONS_APP_ID,
  type BranchRules,
  type EventPolicy,
  type RepositoryFacts,
  RULESET_NAMES,
} from '../setup/settings.ts';
import type { GateJob } from '../setup/workflows.ts';
import { type DoctorFinding, note, problem } from './finding.ts';

const ENFORCE = "Run `warrant init --enforce` with an admin's token.";

function notRequired(rules: BranchRules, branch: string): DoctorFinding[] {
  if (requires(rules, RESULT_NAMES.all)) return [];
  const cause = `Nothing requires \`warrant\` on ${branch}, so a pull request can merge whatever the verdict.`;
  const fix = rules.rulesets ? ENFORCE : 'This repository offers no rulesets; on GitHub Free, only a public one does.';
  return [problem('not_required', { cause, fix })];
}

function wronglyRequired(
  { required }: BranchRules,
  facts: RepositoryFacts,
  gate: GateJob | null,
  app: boolean,
): DoctorFinding[] {
  const jobNames = gate ? [gate.job.name, `${gate.workflow.name} / ${gate.job.name}`] : [];
  const fix = "In the branch's rules, require the status `warrant` in its place.";
  return required.flatMap(({ context, appId }) => {
    if (context === RESULT_NAMES.files)
      return [
        problem('files_required', { cause: '`warrant/files` is required, and it sees no approval or waiver.', fix }),
      ];
    if (context !== RESULT_NAMES.all) {
      const cause = `The job \`${context}\` is required. It does not follow the verdict: it can pass on an obstructed change, or stay red on a clear one.`;
      return jobNames.includes(context) ? [problem('job_required', { cause, fix })] : [];
    }
    if (app || !gate || appId === null || facts.isEnterpriseServer || gate.filesOnly !== (appId === ACTIONS_APP_ID))
      return [];
    const publisher = gate.filesOnly ? 'the App' : 'GitHub Actions';
    const cause = `\`warrant\` counts only from the app ${appId}, but ${publisher} publishes it.`;
    return [problem('wrong_source', { cause, fix: `In the branch's rules, set its source to ${publisher}.` })];
  });
}

export function requirementFindings(
  rules: BranchRules,
  facts: RepositoryFacts,
  gate: GateJob | null,
  app: boolean,
): DoctorFinding[] {
  const cause = `Admins can still push and merge past the gate on ${facts.defaultBranch}, as the first push needed.`;
  const bypass = rules.rulesets?.some(({ name }) => name === RULESET_NAMES.firstPush);
  return [
    ...notRequired(rules, facts.defaultBranch),
    ...wronglyRequired(rules, facts, gate, app),
    ...(bypass ? [note('admins_bypass', { cause, fix: ENFORCE })] : []),
  ];
}

export function blockedEvents(policies: EventPolicy[], facts: RepositoryFacts, { workflow }: GateJob): DoctorFinding[] {
  const { path, on } = workflow;
  if (policies.length === 0 && facts.isPublic && on.pull_request_target) {
    const cause =
      'No Actions policy allows `pull_request_target`, which GitHub blocks by default in a public repository.';
    const fix = `Run \`warrant init\` with an admin's token, which enforces nothing. Or add an Actions policy for this workflow that allows ${listOf(Object.keys(on), 20)}.`;
    return [problem('event_blocked', { path, cause, fix })];
  }
  return policies.flatMap(({ name, source, allowed }) => {
    const blocked = Object.keys(on).filter((event) => !allowed.includes(event) && event !== 'workflow_dispatch');
    const cause = `The Actions policy "${name}" of ${source} blocks ${listOf(blocked, 9)}.`;
    return blocked.length > 0
      ? [problem('event_blocked', { path, cause, fix: 'Allow them there for this workflow.' })]
      : [];
  });
}
