import { allNames } from '../../core/model/files.ts';
import { type ParentAddress, POLICY_PATH, type Policy, type PolicyValues } from '../../core/model/policy.ts';
import { refused } from '../../core/model/problem.ts';
import type { Origin, PolicyFacts } from '../../core/model/snapshot.ts';
import type { ChangeSource } from '../../core/model/source.ts';
import { sameName, unique } from '../../core/text/words.ts';
import { DEFAULTS } from '../../formats/policy/defaults.ts';
import { isSameFile } from '../../formats/policy/parent-address.ts';
import { type LoadedPolicy, type ParentReply, type ParentSource, policyAt } from './policy-chain.ts';

interface PolicyQuestion {
  source: ChangeSource;
  /** The base's. */
  policy: LoadedPolicy;
  parents: ParentSource;
  origin: Origin;
}

function changedKeys(before: Policy, after: Policy): string[] {
  const differs = (part: (policy: Policy) => unknown): boolean =>
    JSON.stringify(part(before)) !== JSON.stringify(part(after));
  return [
    ...(differs(({ parents }) => parents.map(({ name }) => name)) ? ['extends'] : []),
    ...(differs(({ locks }) => locks.map(({ key }) => key)) ? ['locked'] : []),
    ...(Object.keys(DEFAULTS) as (keyof PolicyValues)[]).filter((key) => differs((policy) => policy[key])),
  ];
}

/** Whether a parent is a file that this change would alter for the policy: it lies here, on a branch that the change goes into. */
function movesWithChange({ repository, ref }: ParentAddress, here: string, origin: Origin): boolean {
  const branch = ref?.replace(/^refs\/heads\//, '') ?? origin.defaultBranch;
  return sameName(repository, here) && (branch === undefined || (origin.bases ?? []).includes(branch));
}

/** The policy as it will be once the change is merged. `fromHead` are the paths of the parents that the change supplies. */
async function proposedPolicy(request: PolicyQuestion, here: string): Promise<LoadedPolicy & { fromHead: string[] }> {
  const { source, policy: base, parents, origin } = request;
  const changed = allNames(source.files);
  const [fromHead, unseen]: [string[], string[]] = [[], []];
  async function read(address: ParentAddress): Promise<ParentReply> {
    const { name, path } = address;
    if (path !== POLICY_PATH && changed.includes(path) && movesWithChange(address, here, origin)) {
      const [file] = (await source.read({ files: [{ revision: source.head, path }] })).files;
      fromHead.push(path);
      if (file) return { ok: true, value: { file, commit: source.head } };
      return refused({ cause: `This change removes the parent ${name}.`, fix: 'Keep it while a policy extends it.' });
    }
    const reply = await parents.read(address);
    const isKnown = sameName(address.repository, here) || base.named.some((each) => isSameFile(each, address));
    if (!reply.isPublic && !isKnown) unseen.push(name);
    return reply;
  }
  const revision = changed.includes(POLICY_PATH) ? source.head : source.trusted;
  const loaded = await policyAt(source.read, revision, { ...parents, read });
  if (loaded.ok || parents.isUsersOwn || unseen.length === 0) return { ...loaded, fromHead };
  // Anybody can propose a parent, and must not learn from the report what private files the token sees.
  const cause = `The parent ${unseen[0]} is missing, private or invalid, or this policy loosens one of its locks.`;
  const fix = `To see which, run \`warrant policy --policy ${POLICY_PATH}\` with a token that can read it.`;
  return { ...loaded, problems: [{ path: POLICY_PATH, cause, fix }], fromHead };
}

export async function readPolicyFacts(request: PolicyQuestion): Promise<PolicyFacts> {
  const { source, policy: base, parents } = request;
  const changed = allNames(source.files);
  const mayMatter = [POLICY_PATH, ...base.named.map(({ path }) => path)].some((path) => changed.includes(path));
  const here = (mayMatter && (await parents.repository?.())) || '';
  const ofParents = base.named.filter(({ repository }) => sameName(repository, here)).map(({ path }) => path);
  const paths = unique([POLICY_PATH, ...ofParents]);
  const facts = { paths, baseProblems: base.ok ? [] : base.problems, proposedProblems: [], changedKeys: [] };
  if (!paths.some((path) => changed.includes(path))) return facts;
  const proposed = await proposedPolicy(request, here);
  if (!proposed.ok) return { ...facts, proposedProblems: proposed.problems };
  if (base.ok) return { ...facts, changedKeys: changedKeys(base.value, proposed.value) };
  // A broken chain can name any YAML file. Only one that the repair makes a valid parent is part of the policy.
  return { ...facts, paths: paths.filter((path) => path === POLICY_PATH || proposed.fromHead.includes(path)) };
}
