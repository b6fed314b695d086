import { howToApprove } from '../../approvals/approval-state.ts';
import { isAmong } from '../../approvals/people.ts';
import type { Clause } from '../../model/contract.ts';
import { FILES_ONLY } from '../../model/gate.ts';
import type { Snapshot } from '../../model/snapshot.ts';
import { storedValue } from '../../model/task.ts';
import { unique } from '../../text/words.ts';
import { type ClauseResult, type ContractInput, forBrain, held, unmet } from './clause-result.ts';

// Each team costs requests, and one that is not asked about cannot be verified.
const MOST_ASKED = 30;
const PERSON_OR_GROUP = /^(?:role:(?:write|maintain|admin)|@?[a-z\d][\w-]{0,99}(?:\[bot\]|\/[\w.-]{1,100})?)$/i;

/** As the policy would write it; null for prose. */
function nameIn({ text }: Clause): string | null {
  if (!PERSON_OR_GROUP.test(text)) return null;
  return text.toLowerCase().replace(/^(?=[^@].*\/)/, '@');
}

/**
 * The people, teams and roles that the contracts and their precedents ask for, so that memberships can be read. A
 * contract is the pull request's own text: it picks among the policy's Brains and never adds to them.
 */
export function contractAuthorities({ tasks }: Snapshot): string[] {
  const contracts = tasks.flatMap(({ task, cited }) => [
    storedValue(task.contract),
    ...[...(cited?.precedents.values() ?? [])].flat().map((precedent) => precedent.contract),
  ]);
  const names = contracts.flatMap((contract) => contract?.authorities ?? []).flatMap((each) => nameIn(each) ?? []);
  return unique(names).slice(0, MOST_ASKED);
}

export function judgeAuthority(it: ContractInput, clause: Clause): ClauseResult {
  const { snapshot, authority } = it;
  const { pull } = snapshot;
  const name = nameIn(clause);
  const needs = `The contract needs the approval of ${clause.text} (\`${clause.field}\`)`;
  if (name === null && /^(?:@|role:)\S*$/i.test(clause.text)) {
    const next = 'Write a login, "@org/team", role:write, role:maintain or role:admin.';
    return unmet(it, clause, 'it names nobody', {
      code: 'authority_unknown',
      reason: `${needs}, which names nobody.`,
      next,
    });
  }
  if (name === null) return forBrain(clause);
  if (snapshot.gates === 'files') return forBrain(clause, FILES_ONLY);
  const answers = (authority?.approvers ?? []).map((login) => ({
    login,
    answer: name === 'brain' || (pull !== null && isAmong(pull, login, [name])),
  }));
  const approver = answers.find(({ answer }) => answer === true);
  if (approver) return held(clause, `${approver.login} approved`);
  const unknown = answers.find(({ answer }) => typeof answer === 'string');
  if (unknown) {
    return unmet(it, clause, 'it cannot be verified', {
      code: 'cannot_verify',
      owner: 'brain',
      reason: `${needs}, and Warrant cannot verify whether ${unknown.login} gives it: ${unknown.answer}.`,
      next: 'Give the token that permission, or name the person by login in the contract.',
    });
  }
  const { how, command } = howToApprove(snapshot, 'merge');
  const mayBeProse = /^[a-z\d][\w-]*$/i.test(clause.text) && name !== 'brain';
  const asLogin = mayBeProse ? ' One word is read as a GitHub login; several are left to the Brain to judge.' : '';
  return unmet(it, clause, pull ? 'that approval is not given yet' : 'a Brain approves on the pull request', {
    status: 'waiting',
    code: 'authority_needed',
    owner: 'brain',
    reason: `${needs}, who must also be a Brain by the policy.${asLogin}`,
    next: `As ${clause.text}, read the change and ${how}.`,
    command,
  });
}
