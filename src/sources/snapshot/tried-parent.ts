import type { StoredFile } from '../../core/model/files.ts';
import type { ParentAddress } from '../../core/model/policy.ts';
import { readLayer } from '../../formats/policy/read.ts';
import { type ParentReply, type ParentSource, parentOf } from './policy-chain.ts';

/**
 * With `tried` in place of the parent that the policy `own` names. If it names none, `tried` takes the place of the
 * organisation's.
 */
export function withTriedParent(source: ParentSource, own: StoredFile | null, tried: StoredFile): ParentSource {
  const layer = own && readLayer(own);
  const named = layer?.ok ? parentOf(layer.value) : undefined;
  const replaced = named ?? source.orgPolicy ?? { name: tried.path, repository: '', path: tried.path, ref: null };
  const read = async (address: ParentAddress): Promise<ParentReply> =>
    address.name === replaced.name
      ? { ok: true, value: { file: tried, commit: '', triedFile: tried.path } }
      : source.read(address);
  return { ...source, read, orgPolicy: named ? source.orgPolicy : replaced };
}
