import { allNames } from '../../core/model/files.ts';
import { type ParentAddress, POLICY_PATH, type Policy, type PolicyValues } from '../../core/model/policy.ts';
import { refused } from '../../core/model/problem.ts';
import type { PolicyFacts } from '../../core/model/snapshot.ts';
import type { ChangeSource } from '../../core/model/source.ts';
import { sameName, unique } from '../../core/text/words.ts';
import { DEFAULTS } from '../../formats/policy/defaults.ts';
import { isSameFile } from '../../formats/policy/parent-address.ts';
import { readLayer } from '../../formats/policy/read.ts';
import { type LoadedPolicy, type ParentReply, type ParentSource, policyAt } from './policy-chain.ts';

function changedKeys(before: Policy, after: Policy): string[] {
  const differs = (part: (policy: Policy) => unknown): boolean =>
    JSON.stringify(part(before)) !== JSON.stringify(part(after));
  return [
    ...(differs(({ parents }) => parents.map(({ name }) => name)) ? ['extends'] : []),
    ...(differs(({ locks }) => locks.map(({ key }) => key)) ? ['locked'] : []),
    ...(Object.keys(DEFAULTS) as (keyof PolicyValues)[]).filter((key) => differs((policy) => policy[key])),
  ];
}

/** Anybody can propose a parent, and must not learn from the report what private files the token sees. */
function withoutPrivateCause({ name }: ParentAddress, reply: ParentReply): ParentReply {
  if (reply.isPublic || (reply.ok && readLayer(reply.value.file).ok)) return reply;
  return refused({
    cause: `The parent ${name} cannot be used: it is missing, private or invalid.`,
    fix: `To see which, run \`warrant policy --policy ${POLICY_PATH}\` with a token that can read it.`,
  });
}

/** The parents as they will be once the change is merged. `edited` are the paths of those that it edits. */
function proposedParents(
  source: ChangeSource,
  base: LoadedPolicy,
  parents: ParentSource,
  edited: string[],
): ParentSource {
  const { repository } = parents;
  async function read(address: ParentAddress): Promise<ParentReply> {
    const { name, path } = address;
    if (repository && edited.includes(path) && sameName(address.repository, repository)) {
      const [file] = (await source.read({ files: [{ revision: source.head, path }] })).files;
      if (file) return { ok: true, value: { file, commit: source.head } };
      if (address.ref === null)
        return refused({ cause: `This change removes the parent ${name}.`, fix: 'Keep it while a policy extends it.' });
    }
    const reply = await parents.read(address);
    return !repository || base.named.some((each) => isSameFile(each, address))
      ? reply
      : withoutPrivateCause(address, reply);
  }
  return { ...parents, read };
}

export async function readPolicyFacts(
  source: ChangeSource,
  base: LoadedPolicy,
  parents: ParentSource,
): Promise<PolicyFacts> {
  const baseProblems = base.ok ? [] : base.problems;
  const here = base.named.filter(({ repository }) => sameName(repository, parents.repository ?? ''));
  const paths = unique([POLICY_PATH, ...here.map(({ path }) => path)]);
  const edited = allNames(source.files).filter((path) => paths.includes(path));
  if (edited.length === 0) return { paths, baseProblems, proposedProblems: [], changedKeys: [] };
  const revision = edited.includes(POLICY_PATH) ? source.head : source.trusted;
  // A release branch may extend the same file on another branch, which this change does not edit.
  const editedParents = edited.filter((path) => path !== POLICY_PATH);
  const proposed = await policyAt(source.read, revision, proposedParents(source, base, parents, editedParents));
  return {
    paths,
    baseProblems,
    proposedProblems: proposed.ok ? [] : proposed.problems,
    changedKeys: base.ok && proposed.ok ? changedKeys(base.value, proposed.value) : [],
  };
}
