// A result belongs to a commit, so only its name keeps a pass for one base from counting for another.
import { WarrantError } from '../core/model/problem.ts';
import { RESULT_NAMES, resultNameOn } from '../core/model/pull.ts';
import { shorten } from '../core/text/words.ts';
import type { GitHub } from '../sources/github/client.ts';
import type { ObjectCache } from '../sources/github/objects.ts';
import { readProtection, requires } from '../sources/github/protection.ts';
import { goneBranch, policyOf, readBranch, readTip } from '../sources/github/tips.ts';

/** The branch whose rules a pull request must meet. */
export interface Trunk {
  branch: string;
  defaultBranch?: string;
}

export interface Naming {
  name: string;
  /** Set where the branch's rules wait for another name. */
  advice?: string;
}

async function namesPerBranch(github: GitHub, defaultBranch: string, cache?: ObjectCache): Promise<boolean> {
  const policy = await policyOf(github, await readTip(github, defaultBranch), cache);
  if (policy.ok) return policy.value.result_name === 'per_branch';
  throw new WarrantError({
    cause: `The policy on \`${defaultBranch}\` is invalid, and it says what the result on this base is called.`,
    fix: `Repair the policy on \`${defaultBranch}\`. \`warrant doctor\` names the fault.`,
  });
}

/** GitHub ignores the letter case of a status, so `Release` could otherwise earn the pass that `release` requires. */
async function imitatesProtected(github: GitHub, branch: string): Promise<boolean> {
  const twin = branch.toLowerCase();
  return twin !== branch && (await readProtection(github, twin))?.refusesPushes === true;
}

/**
 * A branch that any writer can push to holds whatever policy they like, so a rule against deleting or force-pushing
 * does not make it protected. A pull request into the default branch costs no request.
 */
export async function namingOn(
  github: GitHub,
  gates: keyof typeof RESULT_NAMES,
  trunk: Trunk,
  cache?: ObjectCache,
): Promise<Naming> {
  const { branch, defaultBranch = (await readBranch(github, branch)).defaultBranch } = trunk;
  const [plain, own] = [RESULT_NAMES[gates], resultNameOn(branch, gates)];
  if (branch === defaultBranch) return { name: plain };
  const protection = await readProtection(github, branch);
  if (!protection) throw goneBranch(branch);
  if (!protection.refusesPushes)
    return { name: (await imitatesProtected(github, branch)) ? `${own} (unprotected)` : own };
  const awaitsPlain = requires(protection, plain);
  if (requires(protection, own) && !awaitsPlain) return { name: own };
  if (!(await namesPerBranch(github, defaultBranch, cache))) return { name: plain };
  const advice = `This base requires \`${plain}\`, which never comes under \`result_name: per_branch\`. An admin must require \`${shorten(own, 100)}\` in its place.`;
  return { name: own, advice: awaitsPlain ? advice : undefined };
}

/** Where the name cannot be found out, an error goes under each that it could be. */
export async function namesForError(
  github: GitHub,
  gates: keyof typeof RESULT_NAMES,
  trunk?: Trunk,
): Promise<string[]> {
  if (!trunk) return [RESULT_NAMES[gates]];
  const naming = await namingOn(github, gates, trunk).catch(() => null);
  return naming ? [naming.name] : [RESULT_NAMES[gates], resultNameOn(trunk.branch, gates)];
}
