import type { StoredFile } from '../../../core/model/files.ts';
import { type Parsed, refused } from '../../../core/model/problem.ts';
import { type Approval, isDigestOf, type Stored } from '../../../core/model/task.ts';
import { validated } from '../../../core/text/data-file.ts';
import { parseJson } from '../../../core/text/json.ts';
import { sameName, shellWord, shorten } from '../../../core/text/words.ts';
import { validate } from '../../../generated/approval.validate.js';
import { fitsEarlierMarks } from '../earlier-marks.ts';
import { APPROVAL } from '../file-names.ts';
import { readStored, type TaskFiles } from '../files.ts';
import { hashMatches, type PlanDocuments } from '../plan-digest.ts';

/** What an approval is compared with. */
export interface Approvable {
  id: string;
  planDigest: string;
  markedPlanDigest: string;
  planFiles: PlanDocuments;
  mainDocument: StoredFile | undefined;
}

function isOldForm(data: unknown): boolean {
  return (
    typeof data === 'object' && data !== null && !('c3_status' in data) && ('decision' in data || 'approver' in data)
  );
}

function parseApproval(path: string, text: string, plan: Approvable): Parsed<Approval> {
  const command = `warrant approve ${shellWord(plan.id)}`;
  const fix = `Have a Brain read the plan and run \`${command}\`.`;
  const json = parseJson(path, text);
  if (json.ok && isOldForm(json.value.data)) {
    const cause = 'This is the old form of approval, with `decision` and `approver`, which is not bound to the plan.';
    return refused({ path, line: 1, cause, fix });
  }
  const parsed = validated(path, json, validate);
  if (!parsed.ok) return { ok: false, problems: parsed.problems.map((problem) => ({ ...problem, fix })) };
  const { data: file, lineOf } = parsed.value;
  if (!sameName(file.task_id, plan.id)) {
    const cause = `This approval is for ${shorten(file.task_id, 60)}, not for ${plan.id}.`;
    return refused({ path, line: lineOf(['task_id']), cause, fix });
  }
  const line = lineOf(['c3_status']);
  if (file.c3_status === 'CONDITIONAL' && !file.conditions?.trim()) {
    const cause = 'The approval is CONDITIONAL, and gives no `conditions`.';
    return refused({ path, line, cause, fix: `Have a Brain run \`${command} --conditions TEXT\`.` });
  }
  if (file.c3_status === 'REJECTED' && !file.rejection_reason?.trim()) {
    const cause = 'The plan is REJECTED, and no `rejection_reason` is given.';
    return refused({ path, line, cause, fix: `Have a Brain run \`${command} --reject TEXT\`.` });
  }
  const planHashMatches = hashMatches(file.plan_hash, plan.mainDocument);
  const digest = file._warrant?.plan_digest;
  const current =
    digest !== undefined ? isDigestOf(plan, digest) || fitsEarlierMarks(plan.planFiles, digest) : planHashMatches;
  const hashLine = lineOf(file._warrant ? ['_warrant', 'plan_digest'] : ['plan_hash']);
  return { ok: true, value: { file, current, planHashMatches, hashLine } };
}

export function readApproval(files: TaskFiles, plan: Approvable): Stored<Approval> {
  return readStored(files, APPROVAL, (path, text) => parseApproval(path, text, plan));
}
