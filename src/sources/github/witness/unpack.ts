import { fromBufferPromise } from 'yauzl';
import { formatBytes, LIMITS } from '../../../core/model/limits.ts';
import { WITNESS_FILE, type WitnessLacking } from '../../../core/model/witness.ts';
import { CUT_SHORT, invalidRecord } from '../../../formats/witness.ts';

const MOST_FILES = 100;

const EXPLODES: WitnessLacking = {
  state: 'refused',
  code: 'witness_unpacks_too_large',
  reason: `The witness's artifact unpacks to more than it declares, or than the limit of ${formatBytes(LIMITS.witnessBytes)}.`,
  next: 'Have the workflow upload only the record that Warrant wrote. If that is this large, split the change.',
};

/** The record in an artifact. With upload-artifact's `archive: false`, the artifact is the record itself. */
export async function unpack(artifact: Buffer): Promise<Buffer | WitnessLacking> {
  if (artifact.toString('latin1', 0, 2) !== 'PK') return artifact;
  try {
    const zip = await fromBufferPromise(artifact, { validateEntrySizes: true });
    if (zip.entryCount > MOST_FILES) return invalidRecord(`its artifact holds ${zip.entryCount} files`);
    for await (const entry of zip.eachEntry()) {
      if (entry.fileName !== WITNESS_FILE) continue;
      if (entry.uncompressedSize > LIMITS.witnessBytes) return EXPLODES;
      const record = Buffer.alloc(entry.uncompressedSize);
      let filled = 0;
      // The stream fails as soon as it gives more than the declared size, or ends with less.
      for await (const chunk of await zip.openReadStreamPromise(entry)) filled += chunk.copy(record, filled);
      return record;
    }
    return invalidRecord(`its artifact holds no ${WITNESS_FILE}`);
  } catch (error) {
    return (error as Error).message.startsWith('too many bytes') ? EXPLODES : CUT_SHORT;
  }
}
