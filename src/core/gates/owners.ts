import { approvalsOf, countingOwnerActs } from '../approvals/owners.ts';
import { type Finding, findingOf, type Gate, type GateInput, type GateOutcome, notRequired } from '../model/gate.ts';
import { OWNERS_PATHS, type OwnedFiles, type Ownership } from '../model/owners.ts';
import type { Policy } from '../model/policy.ts';
import { approvalNeeded, askOfOwners, unapprovedFindings } from '../proofs/owner-findings.ts';
import { count, listOf, unique } from '../text/words.ts';

const MOST_FINDINGS = 50;

function withoutFile({ code_owners: setting }: Policy): GateOutcome {
  const reason = 'The policy requires code owners, and the base has no CODEOWNERS.';
  const note: Finding = { status: 'note', code: 'owners_missing', reason, next: `Add ${OWNERS_PATHS[0]}.` };
  return { ...notRequired('the base has no CODEOWNERS'), findings: setting === 'require' ? [note] : [] };
}

function unreadable({ path, faults }: Ownership): GateOutcome {
  const findings = faults.map((fault) => ({
    ...findingOf(fault, 'owners_unreadable'),
    reason: `The base's CODEOWNERS cannot be read, so no file's owners are known. ${fault.cause}`,
    next: `${fault.fix} Until that is merged, a Brain can waive \`owners\`.`,
  }));
  return { because: `${path} cannot be read`, findings };
}

/** One note, since it shows on every change until the file is mended. */
function skippedNotes({ skippedLines: [first, ...others] }: Ownership): Finding[] {
  if (!first) return [];
  const more = others.length > 0 ? ` \`warrant doctor\` lists ${count(others.length, 'more such line')}.` : '';
  return [{ ...findingOf(first, 'owners_line_skipped', 'maid'), status: 'note', next: `${first.fix}${more}` }];
}

function withinLimit(findings: Finding[]): Finding[] {
  const sorted = findings.toSorted((a, b) => Number(b.status === 'fail') - Number(a.status === 'fail'));
  const paths = unique(sorted.slice(MOST_FINDINGS).flatMap((finding) => finding.paths ?? []));
  if (paths.length === 0) return sorted;
  const reason = `An owner's approval is also lacking for ${count(paths.length, 'more file')}.`;
  const rest: Finding = { status: 'waiting', code: 'owner_needed', paths, reason, next: 'Ask their owners too.' };
  return [...sorted.slice(0, MOST_FINDINGS), rest];
}

function filesIn(groups: OwnedFiles[]): number {
  return groups.reduce((sum, { paths }) => sum + paths.length, 0);
}

function judgeFiles({ snapshot, authority }: GateInput, changed: OwnedFiles[]): GateOutcome {
  const { pull } = snapshot;
  if (changed.length === 0) return notRequired('no changed file has an owner');
  if (!authority || !pull) {
    const ask = askOfOwners(snapshot, changed);
    const findings = withinLimit(changed.map((files) => approvalNeeded(files, ask)));
    return { because: 'code owners approve on the pull request', findings };
  }
  const acts = authority.ownerActs;
  const waiting = changed.filter((files) => approvalsOf(pull, acts, files).length === 0);
  if (waiting.length === 0) {
    const approvers = unique(countingOwnerActs({ ...snapshot, pull }, acts).map(({ event }) => event.actor.login));
    return { because: `${listOf(approvers, 5)} approved the files that they own` };
  }
  return {
    because: `an owner approved ${filesIn(changed) - filesIn(waiting)} of ${count(filesIn(changed), 'owned file')}`,
    findings: withinLimit(unapprovedFindings({ ...snapshot, pull }, acts, waiting)),
  };
}

function asNote(finding: Finding): Finding {
  const isAsk = finding.command !== undefined;
  const advice = isAsk && { next: 'The merge does not wait for them.', command: undefined };
  return { ...finding, status: 'note', ...advice };
}

function judge(input: GateInput): GateOutcome {
  const { policy, ownership } = input.snapshot;
  if (policy.code_owners === 'off') return notRequired('`code_owners` is off');
  if (!ownership) return withoutFile(policy);
  const outcome = ownership.faults.length > 0 ? unreadable(ownership) : judgeFiles(input, ownership.changed);
  const findings = [...(outcome.findings ?? []), ...skippedNotes(ownership)];
  if (policy.code_owners === 'require' || !outcome.findings) return { ...outcome, findings };
  const notes = findings.map(asNote);
  return { ...notRequired(`${outcome.because}; \`code_owners\` makes that only a note`), findings: notes };
}

export const owners: Gate = {
  id: 'owners',
  about:
    "With `code_owners: require`, each changed file that the base's CODEOWNERS gives an owner is approved by one of " +
    "its owners. An owner's approval lapses only when their own files change.",
  field: 'warrant_required.authority_required',
  owner: 'brain',
  needsGitHub: true,
  briefing: ({ code_owners: setting }: Policy): string | null =>
    setting === 'require' ? 'Each changed file that CODEOWNERS names is approved by one of its owners.' : null,
  judge,
};
