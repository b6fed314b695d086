// A result belongs to a commit, so two protected branches that share its name accept each other's passes.
import { POLICY_PATH, type Policy } from '../../core/model/policy.ts';
import { RESULT_NAMES, resultNameOn } from '../../core/model/pull.ts';
import { listOf } from '../../core/text/words.ts';
import type { GitHub } from '../../sources/github/client.ts';
import { allPages } from '../../sources/github/paging.ts';
import { type Protection, readProtection, requires } from '../../sources/github/protection.ts';
import { type DoctorFinding, problem } from './finding.ts';

const MOST_BRANCHES = 50;

function sharedName(branches: [string, Protection][], defaultBranch: string): DoctorFinding[] {
  const sharing = branches
    .filter(([branch, rules]) => requires(rules, RESULT_NAMES.all) || !requires(rules, resultNameOn(branch)))
    .map(([branch]) => branch);
  const [first] = sharing;
  if (!first) return [];
  const cause = `Pull requests into ${listOf(sharing)} get the same result as those into ${defaultBranch}, so a pass for one of these branches can merge into another.`;
  const fix = `Set \`result_name: per_branch\`. Then have each other branch require its own result in place of \`warrant\`, such as \`${resultNameOn(first)}\`.`;
  return [problem('shared_result', { path: POLICY_PATH, cause, fix })];
}

function nameThatNeverComes([branch, rules]: [string, Protection]): DoctorFinding[] {
  const cause = `${branch} requires \`warrant\`, which under \`result_name: per_branch\` only the default branch gets.`;
  const fix = `In the rules for ${branch}, require \`${resultNameOn(branch)}\` in its place.`;
  return requires(rules, RESULT_NAMES.all) ? [problem('wrong_name', { cause, fix })] : [];
}

/** What is wrong on the protected branches beside the default one, and why some were not looked at. */
export async function otherBranchFindings(
  github: GitHub,
  defaultBranch: string,
  policy: Policy,
): Promise<(DoctorFinding | string)[]> {
  const listed = await allPages<{ name: string }>(github, '~/branches?protected=true');
  const names = listed.map(({ name }) => name).filter((name) => name !== defaultBranch);
  const branches: [string, Protection][] = [];
  for (const name of names.slice(0, MOST_BRANCHES)) {
    const rules = await readProtection(github, name);
    if (rules?.refusesPushes) branches.push([name, rules]);
  }
  return [
    ...(policy.result_name === 'per_branch'
      ? branches.flatMap(nameThatNeverComes)
      : sharedName(branches, defaultBranch)),
    ...(names.length > MOST_BRANCHES ? [`only ${MOST_BRANCHES} of ${names.length} protected branches were read`] : []),
  ];
}
