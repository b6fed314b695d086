import { POLICY_PATH } from '../../core/model/policy.ts';
import { listOf, shellWord } from '../../core/text/words.ts';
import { VERSION } from '../../generated/version.ts';
import { commitCommand, freeBranch, section } from '../setup/messages.ts';
import type { Project } from '../setup/project.ts';
import { approvingComment, beyondOneComment, KNOWS_OWN_FILES, knowsOwnFiles } from './base-gate.ts';
import type { UpgradePlan } from './plan.ts';

export const ALLOW_EVENTS =
  "If an Actions policy lists the gate's events, as `init` makes one in a public repository, it needs the new ones before the merge. `warrant upgrade --yes` adds them, given an admin's token in GITHUB_TOKEN.";

function byComment(opening: string, { policy, uncommitted }: UpgradePlan): string[] {
  return [
    `${opening} a Brain${policy.self_approval ? '' : ' other than its author'} reads it and posts this as one comment, not as a review:`,
    ...approvingComment(policy).map((line) => `    ${line}`),
    ...beyondOneComment(policy, uncommitted),
  ];
}

function howItClears(plan: UpgradePlan): string[] {
  const { base, isJudgedByCopy, notOwn, policy, uncommitted } = plan;
  if (base.advises) return ['Its policy only advises, so Warrant does not hold up the merge.'];
  if (notOwn.length > 0) return byComment(`Warrant does not count ${listOf(notOwn)} among its own files. So`, plan);
  const byAdmin = `The approval of an admin${policy.self_approval ? '' : ' other than its author'} clears it.`;
  if (uncommitted.join() === POLICY_PATH) return [byAdmin];
  if (!isJudgedByCopy)
    return [
      byAdmin,
      ...byComment(`If the App or the hosted Action that judges it is older than ${KNOWS_OWN_FILES},`, plan),
    ];
  if (!base.copy || knowsOwnFiles(base.copy)) return [byAdmin];
  return byComment('The old copy judges it, and will ask for a plan. In place of that,', plan);
}

function delivery(project: Project, plan: UpgradePlan): string[] {
  if (plan.uncommitted.length === 0) return [];
  const { remote, branch, defaultBranch } = project;
  const branchOff =
    branch === defaultBranch || !branch ? `git switch -c ${freeBranch(project, 'upgrade-warrant')} && ` : '';
  const push = remote ? ` && git push -u ${shellWord(remote.name)} HEAD` : '';
  return [
    `${branchOff}${commitCommand(plan, `Upgrade Warrant to ${VERSION}`)}${push}`,
    `Open a pull request into ${defaultBranch}, with no other change in it.`,
    ...howItClears(plan),
  ];
}

function aboutPreset({ heldBack, writes, isJudgedByCopy }: UpgradePlan): string[] {
  if (heldBack) {
    return [
      'The policy was not moved: the copy of Warrant 0.1.0 refuses a policy with `preset`, and nobody can waive that.',
      `Once a new copy is merged, pull and run \`warrant upgrade --preset ${heldBack}\` again. An admin's approval clears that.`,
    ];
  }
  return POLICY_PATH in writes && !isJudgedByCopy
    ? ['Warrant 0.1.0 refuses a policy with `preset`, so the App or the hosted Action must be upgraded first.']
    : [];
}

export function stepsAfterUpgrade(project: Project, plan: UpgradePlan, todo: string[]): string {
  const last = "Warrant's CHANGELOG.md says what behaves differently, and `warrant doctor` checks the set-up.";
  return section('Next', [...todo, ...delivery(project, plan), ...aboutPreset(plan), last]);
}
