// The policy that `warrant policy` and `warrant replay` are asked about.
import { Option } from 'commander';
import type { StoredFile } from '../../core/model/files.ts';
import { givenFile } from '../../sources/snapshot/given-files.ts';
import { loadPolicy, type ParentSource, type ValidPolicy, validPolicy } from '../../sources/snapshot/policy-chain.ts';
import { withTriedParent } from '../../sources/snapshot/tried-parent.ts';
import { warnIfOffline } from './output.ts';

export function parentOption(): Option {
  return new Option('--parent <file>', "try this file in place of the policy's parent");
}

/** `parent` is the value of that option. */
export async function loadChosen(own: StoredFile | null, parents: ParentSource, parent?: string): Promise<ValidPolicy> {
  const source =
    parent === undefined ? parents : withTriedParent(parents, own, givenFile(process.cwd(), parent, 'policy'));
  const loaded = validPolicy(await loadPolicy(own, source));
  warnIfOffline(loaded.value);
  return loaded;
}
