// A parent policy, in one request.
import { COMMIT_ID, fileOfBytes } from '../../core/model/files.ts';
import type { ParentAddress } from '../../core/model/policy.ts';
import { refused } from '../../core/model/problem.ts';
import { sameName } from '../../core/text/words.ts';
import { type ParentReply, type ParentSource, remembering } from '../snapshot/policy-chain.ts';
import type { GitHub, GraphqlFault } from './client.ts';
import { githubObjects, type ObjectCache } from './objects.ts';
import { policyFileOf } from './policy-file.ts';
import { policyFields, type TipNode } from './pull-query.ts';

/** A commit, or an annotated tag that points to one. */
type TargetNode = Partial<TipNode> & { target?: Partial<TipNode> };

interface ParentAnswer {
  repository: {
    nameWithOwner: string;
    isPrivate: boolean;
    branch?: { target: TargetNode } | null;
    tag?: { target: TargetNode } | null;
    commit?: TargetNode | null;
  } | null;
}

const COMMIT = `... on Commit { ${policyFields('$path')} }`;
const TARGET = `target { ${COMMIT} ... on Tag { target { ${COMMIT} } } }`;

/** Each kind of ref is asked for by its full name, so that no branch can pose as a tag or a commit. */
function question({ ref }: ParentAddress): { declared: string; fields: string; variables: object } {
  if (ref === null) return { declared: '', fields: `branch: defaultBranchRef { ${TARGET} }`, variables: {} };
  if (COMMIT_ID.test(ref))
    return { declared: '$id: GitObjectID!', fields: `commit: object(oid: $id) { ${COMMIT} }`, variables: { id: ref } };
  const fullName = (kind: string): string => (ref.startsWith(`refs/${kind}/`) ? ref : `refs/${kind}/${ref}`);
  return {
    declared: '$branch: String!, $tag: String!',
    fields: `branch: ref(qualifiedName: $branch) { ${TARGET} } tag: ref(qualifiedName: $tag) { ${TARGET} }`,
    variables: { branch: fullName('heads'), tag: fullName('tags') },
  };
}

function isAbsence({ type, path = [] }: GraphqlFault): boolean {
  return type === 'NOT_FOUND' || (type === 'FORBIDDEN' && path.length === 1);
}

async function fetchParent(github: GitHub, address: ParentAddress): Promise<ParentReply> {
  const { name: parent, repository, path, ref } = address;
  const [owner, name] = repository.split('/');
  const { declared, fields, variables } = question(address);
  const { data } = await github.graphql<ParentAnswer>(
    `query($owner: String!, $name: String!, $path: String!, ${declared}) {
      repository(owner: $owner, name: $name) { nameWithOwner isPrivate ${fields} } }`,
    { owner, name, path, ...variables },
    isAbsence,
  );
  const unusable = (why: string, fix: string): ParentReply => ({
    ...refused({ cause: `The parent ${parent} cannot be used: ${why}.`, fix }),
    isPublic: data.repository?.isPrivate === false,
  });
  if (!data.repository) {
    return unusable(
      `the repository ${repository} is missing, or is private and hidden from this token`,
      "Check its name. A private parent needs the App installed on it, or a token that can read it, which a workflow's own cannot.",
    );
  }
  const { nameWithOwner, isPrivate, branch, tag, commit } = data.repository;
  // Whoever takes the old name next would write the rules.
  if (!sameName(nameWithOwner, repository))
    return unusable(
      `the repository has moved to ${nameWithOwner}`,
      `Write ${nameWithOwner} in place of ${repository}.`,
    );
  if (branch && tag)
    return unusable(`\`${ref}\` is both a branch and a tag`, `Write \`@refs/heads/${ref}\` or \`@refs/tags/${ref}\`.`);
  const { oid, policy = null } = commit ?? branch?.target ?? tag?.target.target ?? tag?.target ?? {};
  if (!oid) {
    const lack = ref ? `has no branch, tag or commit \`${ref}\`` : 'is empty';
    return unusable(`${repository} ${lack}`, "Name a branch, a tag or a commit's whole id.");
  }
  const file = await policyFileOf(githubObjects(github.at(repository)), { oid, policy });
  if (!file) return unusable(`the file ${path} is missing there`, 'Add the file, or correct its path.');
  return { ok: true, value: { file, commit: oid }, isPublic: !isPrivate };
}

/** A parent that is pinned to a commit is kept in `cache`, for the repositories of one owner, who share a token. */
export function githubParents(github: GitHub, cache?: ObjectCache): ParentSource {
  async function read(address: ParentAddress): Promise<ParentReply> {
    const { name, path, ref } = address;
    await github.onParent?.(address);
    if (!cache || !ref || !COMMIT_ID.test(ref)) return fetchParent(github, address);
    const key = `${github.repository.split('/')[0]} parent ${name}`;
    const bytes = cache.get(key);
    if (bytes instanceof Uint8Array) return { ok: true, value: { file: fileOfBytes(path, bytes), commit: ref } };
    const reply = await fetchParent(github, address);
    if (reply.ok && reply.value.file.kind === 'file' && reply.value.file.bytes) cache.set(key, reply.value.file.bytes);
    return reply;
  }
  return remembering({ read, orgPolicy: github.orgPolicy, repository: async () => github.repository });
}
