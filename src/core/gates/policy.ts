import { changesOnlyPolicy } from '../approvals/people.ts';
import { type Finding, findingOf, type Gate, type GateInput, type GateOutcome } from '../model/gate.ts';
import { offlineWords } from '../model/policy.ts';
import { changedPaths, touches } from '../model/snapshot.ts';
import { listOf } from '../text/words.ts';

function brokenBase({ snapshot, authority }: GateInput): Finding[] {
  const { baseProblems } = snapshot.policyFacts;
  if (!changesOnlyPolicy(snapshot)) {
    return baseProblems.map((problem) => ({
      ...findingOf(problem, 'base_policy_invalid'),
      reason: `The base's policy is invalid. ${problem.cause}`,
      next: `${problem.fix} An admin's approval clears a pull request that changes only the policy.`,
    }));
  }
  if (baseProblems.length === 0 || authority?.rescuedBy || snapshot.gates === 'files') return [];
  const reason = "The base's policy is invalid, so only an admin can approve this repair.";
  const next = 'As an admin of the repository, read the new policy and approve the pull request.';
  return [{ status: 'waiting', code: 'admin_needed', paths: changedPaths(snapshot), reason, next }];
}

function adminsWay({ snapshot, authority }: GateInput): Finding[] {
  if (!snapshot.onlyOwnFiles || snapshot.gates === 'files' || authority?.rescuedBy) return [];
  if (snapshot.policyFacts.baseProblems.length > 0) return [];
  const reason =
    "This change touches only Warrant's own files, so an admin's approval clears it, with no plan or evidence.";
  const next = 'Ask an admin of the repository to read it and approve: these files will judge every later change.';
  return [{ status: 'note', code: 'own_files', reason, next }];
}

function offlineNotes({ snapshot }: GateInput): Finding[] {
  const next = 'To fetch it anew, run the command online, with GITHUB_TOKEN set.';
  return offlineWords(snapshot.policy).map((reason) => ({
    status: 'note',
    code: 'parent_offline',
    owner: 'maid',
    reason,
    next,
  }));
}

function judge(input: GateInput): GateOutcome {
  const { baseProblems, proposedProblems, changedKeys } = input.snapshot.policyFacts;
  const findings = [
    ...proposedProblems.map((problem) => findingOf(problem, 'proposed_policy_invalid', 'maid')),
    ...brokenBase(input),
    ...adminsWay(input),
    ...offlineNotes(input),
  ];
  const paths = input.snapshot.policyFacts.paths.filter((path) => touches(input.snapshot, path));
  const edited = paths.length > 0;
  if (edited) {
    findings.push({
      status: 'note',
      code: 'policy_changed',
      paths,
      reason: `This change edits the policy${changedKeys.length ? ` (${listOf(changedKeys, 8)})` : ''}. The base's policy still judges it.`,
      next: 'Read the edit before approving: it will judge every later change.',
    });
  }
  if (proposedProblems.length > 0) return { because: 'the proposed policy is invalid', findings };
  if (baseProblems.length > 0) return { because: "the base's policy is invalid", findings };
  return {
    because: edited ? "the base's policy and the proposed one are valid" : "the base's policy is valid",
    findings,
  };
}

export const policy: Gate = {
  id: 'policy',
  about:
    "The base branch's policy judges a change and must be valid, as must a policy that the change proposes. " +
    "An admin's approval clears a pull request that changes only the policy, or only Warrant's own files.",
  field: 'warrant_required.authority_required',
  owner: 'brain',
  waivable: 'never',
  briefing: (): null => null,
  judge,
};
