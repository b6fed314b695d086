import { fileOfBytes } from '../../src/core/model/files.ts';
import { orThrow, refused } from '../../src/core/model/problem.ts';
import type { Read } from '../../src/core/model/source.ts';
import { parseParentAddress } from '../../src/formats/policy/parent-address.ts';
import { type ParentSource, policyAt } from '../../src/sources/snapshot/policy-chain.ts';

export const address = (written: string) => orThrow(parseParentAddress(written, 'It'));

/** Parents in memory, by address. */
export function parentsOf(texts: Record<string, string> = {}, more: Partial<ParentSource> = {}): ParentSource {
  const byName = new Map(Object.entries(texts).map(([written, text]) => [address(written).name, text]));
  return {
    ...more,
    async read({ name, path }) {
      const text = byName.get(name);
      if (text === undefined) return refused({ cause: `${name} is missing.`, fix: 'Add it.' });
      return { ok: true, value: { file: fileOfBytes(path, Buffer.from(text)), commit: 'c'.repeat(40) } };
    },
  };
}

/** The part of a request for a snapshot that gives its policy. */
export async function policyIn({ read, trusted }: { read: Read; trusted: string }, parents = parentsOf()) {
  return { policy: await policyAt(read, trusted, parents), parents };
}
