import { type Command, InvalidArgumentError, Option } from 'commander';
import { contractGaps } from '../../core/gates/contract.ts';
import { describeProblem, WarrantError } from '../../core/model/problem.ts';
import { planGaps } from '../../core/proofs/plan-parts.ts';
import { printable } from '../../core/text/printable.ts';
import { unique } from '../../core/text/words.ts';
import { approvalFileFor } from '../../formats/task/approval-file.ts';
import type { ApprovalFile } from '../../generated/approval.ts';
import { refuseWithoutFolder } from '../../sources/snapshot/folder-task.ts';
import { openTask, openWorkspace, type Workspace } from '../../sources/snapshot/local-task.ts';
import { writeWhole } from '../../system/write-whole.ts';
import { DEFAULT_BASE } from './options.ts';
import { print, warn, warnIfOffline } from './output.ts';

interface ApproveOptions {
  by?: string;
  conditions?: string;
  reject?: string;
  sign?: string;
  base?: string;
}

const HELP = `
It writes approvals/c3.json, bound to the plan documents as they are now. Any later edit to them makes it stale.
The file is the record, not the authority: a signature, or a Brain's approval on the pull request, must back it.
Where the policy says \`plan_approval: act\`, as the preset lean does, approving on GitHub is enough without it.

Examples:
  warrant approve TASK-0042
  warrant approve TASK-0042 --by reviewer-a --conditions "Keep the old endpoint for one release"
  warrant approve TASK-0042 --sign ~/.ssh/id_ed25519_sk
  warrant approve TASK-0042 --reject "The migration has no way back"`;

function someText(text: string): string {
  if (!text.trim()) throw new InvalidArgumentError('It must not be empty.');
  return text.trim();
}

async function gitUserName({ repository }: Workspace): Promise<string> {
  const name = String(await repository.git(['config', '--default', '', 'user.name'])).trim();
  const known = name || process.env.GIT_AUTHOR_NAME?.trim();
  if (known) return known;
  throw new WarrantError({ cause: 'Git has no user.name to record as the approver.', fix: 'Add `--by NAME`.' });
}

async function signed({ policy }: Workspace, decision: ApprovalFile, keyFile: string): Promise<ApprovalFile> {
  const { signApproval, signerFault } = await import('../../trust/signing/approval.ts');
  const file = await signApproval(decision, keyFile);
  const fault = signerFault(policy, file);
  if (fault) warn(`The approval will not count as signed: ${fault}. The policy is read from the base.`);
  return file;
}

async function approve(typed: string, { by, conditions, reject, sign, base }: ApproveOptions): Promise<void> {
  const workspace = await openWorkspace({ cwd: process.cwd(), base });
  warnIfOffline(workspace.policy);
  const task = await openTask(workspace, typed);
  refuseWithoutFolder(task, 'approve');
  const decision = approvalFileFor(task, {
    by: by ?? (await gitUserName(workspace)),
    at: new Date(),
    baseCommit: workspace.base,
    conditions,
    rejectionReason: reject,
  });
  const file = sign ? await signed(workspace, decision, sign) : decision;
  writeWhole(workspace.repository.root, { [task.approval.path]: `${JSON.stringify(file, null, 2)}\n` });

  // `standard` is the lowest mode that asks for an approval.
  const rules = workspace.policy.modes[task.declaredMode ?? 'standard'];
  // Tests that come with the code can stand in for criteria.
  const needs = rules.plan_needs.filter((need) => need !== 'criteria_or_tests');
  const gaps = [...task.planProblems, ...planGaps(task, needs), ...contractGaps(task, rules)];
  if (!reject) for (const line of unique(gaps.map(describeProblem))) warn(line);
  print(
    printable(`Recorded ${file.c3_status} by ${file.approved_by}${sign ? ', signed,' : ''} in ${task.approval.path}`),
  );
  if (reject) print('Next: commit it. The plan must be revised and approved before it can merge.');
  else if (gaps.length > 0)
    print('Next: fill the gaps above and approve again, since that edit makes this approval stale.');
  else print('Next: commit it with the plan.');
}

export function define(command: Command): void {
  command
    .description("Record a Brain's decision on a task's plan")
    .argument('<task>', "the task's id or folder")
    .option('--by <name>', "who decides (default: git's user.name)", someText)
    .option('--conditions <text>', 'approve on these conditions', someText)
    .addOption(
      new Option('--reject <text>', 'reject the plan, for this reason').argParser(someText).conflicts('conditions'),
    )
    .option('--sign <key>', "sign it with this SSH key, one of the policy's `signers`", someText)
    .option('--base <ref>', `the branch to merge into ${DEFAULT_BASE}`)
    .addHelpText('after', HELP)
    .action(approve);
}
