// Follows `extends` from a policy file to its farthest parent.
import type { StoredFile } from '../../core/model/files.ts';
import { LIMITS } from '../../core/model/limits.ts';
import { type ParentAddress, POLICY_PATH, type Policy, type PolicyParent } from '../../core/model/policy.ts';
import { orThrow, type Parsed, type Problem, refused } from '../../core/model/problem.ts';
import type { Read } from '../../core/model/source.ts';
import { sameName } from '../../core/text/words.ts';
import { isSameParent, parseParentAddress } from '../../formats/policy/parent-address.ts';
import { policyFrom, readLayer } from '../../formats/policy/read.ts';
import type { PolicyLayer } from '../../formats/policy/resolve.ts';

export interface ParentFile extends Pick<PolicyParent, 'commit' | 'offline' | 'triedFile'> {
  file: StoredFile;
}

/** The file, or why it cannot be had. */
export type ParentReply = Parsed<ParentFile> & { isPublic?: boolean };

export interface ParentSource {
  /** Throws where asking again may help. */
  read(address: ParentAddress): Promise<ParentReply>;
  /** The parent of every policy, below those that it names. */
  orgPolicy?: ParentAddress;
  /** The repository whose policy is read, or ''. Locally, asking costs a process. */
  repository?(): Promise<string>;
  /** It reads with the token of whoever sees the report, so nothing need be kept from them. */
  isUsersOwn?: boolean;
}

export type LoadedPolicy = Parsed<Policy> & {
  /** Every parent that was looked for, even one that could not be used. */
  named: ParentAddress[];
  /** The farthest parent first, and the policy's own file last. Empty if one could not be used. */
  layers: PolicyLayer[];
};

export type ValidPolicy = LoadedPolicy & { ok: true };

type Place = Pick<Problem, 'path' | 'line'>;

export function parentOf({ values }: PolicyLayer): ParentAddress | undefined {
  return values.extends === undefined ? undefined : orThrow(parseParentAddress(values.extends, '`extends`'));
}

function placeOfExtends({ path, lineOf }: PolicyLayer): Place {
  return { path, line: lineOf(['extends']) };
}

function chainFault(address: ParentAddress, children: ParentAddress[]): Problem | null {
  const chain = [...children, address].map(({ name }) => name).join(' extends ');
  if (children.some((child) => isSameParent(child, address)))
    return { cause: `The parents are circular: ${chain}.`, fix: 'Remove one `extends`.' };
  if (children.length < LIMITS.policyParents) return null;
  return { cause: `There are more than ${LIMITS.policyParents} parents: ${chain}.`, fix: 'Merge some of them.' };
}

/** `named` gains each parent as it is looked for. */
async function ancestry(
  source: ParentSource,
  address: ParentAddress | undefined,
  { place, named }: { place: Place; named: ParentAddress[] },
): Promise<Parsed<PolicyLayer[]>> {
  if (!address) return { ok: true, value: [] };
  const fault = chainFault(address, named);
  if (fault) return refused({ ...place, ...fault });
  named.push(address);
  const found = await source.read(address);
  if (!found.ok) return { ok: false, problems: found.problems.map((problem) => ({ ...place, ...problem })) };
  const { file, ...version } = found.value;
  const read = readLayer({ ...file, path: version.triedFile ?? address.name });
  if (!read.ok) return read;
  const layer = { ...read.value, parent: { ...address, ...version } };
  const below = await ancestry(source, parentOf(layer), { place: placeOfExtends(layer), named });
  return below.ok ? { ok: true, value: [...below.value, layer] } : below;
}

/** The organisation's policy is not laid under itself, or its locks could never be loosened. */
async function orgPolicyOf({ orgPolicy, repository }: ParentSource): Promise<ParentAddress | undefined> {
  if (orgPolicy?.path !== POLICY_PATH) return orgPolicy;
  return sameName(orgPolicy.repository, (await repository?.()) ?? '') ? undefined : orgPolicy;
}

/** The one way from a policy file, or the lack of one, to the policy in force. */
export async function loadPolicy(file: StoredFile | null, source: ParentSource): Promise<LoadedPolicy> {
  const read = file && readLayer(file);
  const own = read?.ok ? read.value : undefined;
  const [ofOrg, ofFile]: [ParentAddress[], ParentAddress[]] = [[], []];
  const [lowest, chain] = await Promise.all([
    ancestry(source, await orgPolicyOf(source), { place: {}, named: ofOrg }),
    ancestry(source, own && parentOf(own), { place: own ? placeOfExtends(own) : {}, named: ofFile }),
  ]);
  const isNew = (address?: ParentAddress): boolean => !address || !ofOrg.some((each) => isSameParent(each, address));
  const named = [...ofOrg, ...ofFile.filter(isNew)];
  const failed = [read, chain, lowest].find((each) => each?.ok === false);
  if (failed || !lowest.ok || !chain.ok) return { ...(failed as Parsed<never>), named, layers: [] };
  const layers = [...lowest.value, ...chain.value.filter(({ parent }) => isNew(parent)), ...(own ? [own] : [])];
  return { ...policyFrom(layers), named, layers };
}

export async function policyFileAt(read: Read, revision: string): Promise<StoredFile | null> {
  return (await read({ files: [{ revision, path: POLICY_PATH }] })).files[0] ?? null;
}

export async function policyAt(read: Read, revision: string, source: ParentSource): Promise<LoadedPolicy> {
  return loadPolicy(await policyFileAt(read, revision), source);
}

export function validPolicy(loaded: LoadedPolicy): ValidPolicy {
  return { ...loaded, ok: true, value: orThrow(loaded) };
}

/** Asks for each parent, and for the repository's name, once. */
export function remembering(source: ParentSource): ParentSource {
  const replies = new Map<string, Promise<ParentReply>>();
  const read = (address: ParentAddress): Promise<ParentReply> => {
    const reply = replies.get(address.name) ?? source.read(address);
    replies.set(address.name, reply);
    return reply;
  };
  let name: Promise<string> | undefined;
  const repository = async (): Promise<string> => {
    name ??= source.repository?.();
    return name ?? '';
  };
  return { ...source, read, repository };
}
