// Each way in which a finished run can fail to give a record, with the code that the report must name.
import { randomBytes } from 'node:crypto';
import { zipSync } from 'fflate';
import { LIMITS } from '../../src/core/model/limits.ts';
import { WITNESS_FILE } from '../../src/core/model/witness.ts';
import type { WitnessRecord } from '../../src/generated/witness.ts';
import type { Witnessed, WitnessOptions } from '../sandbox/index.ts';

export type Spoil = (record: WitnessRecord) => [Witnessed, WitnessOptions?];

const zipOf = (content: string | Buffer, name = WITNESS_FILE) =>
  Buffer.from(zipSync({ [name]: Buffer.from(content) }, { level: 1 }));
const padded = (record: WitnessRecord) => JSON.stringify(record).padEnd(LIMITS.witnessBytes + 1);

/** An archive whose directory gives its one file as a thousand bytes long. */
function understated(zip: Buffer): Buffer {
  zip.writeUInt32LE(1000, zip.lastIndexOf('PK\x01\x02') + 24);
  return zip;
}

export const BAD_RECORDS: [what: string, code: string, Spoil][] = [
  ['is missing', 'witness_missing', () => [null]],
  ['has another name', 'witness_missing', (record) => [record, { artifact: 'coverage' }]],
  ['is missing from a failed run', 'witness_run_failed', () => [null, { state: 'failure' }]],
  ['says passed in a failed run', 'witness_run_failed', (record) => [record, { state: 'failure' }]],
  ['says passed in a cancelled run', 'witness_run_failed', (record) => [record, { state: 'cancelled' }]],
  ['has expired', 'witness_expired', (record) => [record, { expired: true }]],
  ['differs from its digest', 'witness_cut_short', (record) => [record, { digest: `sha256:${'0'.repeat(64)}` }]],
  ['is half an archive', 'witness_cut_short', (record) => [zipOf(JSON.stringify(record)).subarray(0, 150)]],
  ['is half a file', 'witness_cut_short', (record) => [JSON.stringify(record).slice(0, 150)]],
  ['is listed as too large', 'witness_too_large', (record) => [record, { size: LIMITS.witnessBytes + 1 }]],
  ['is larger than listed', 'witness_too_large', () => [randomBytes(LIMITS.witnessBytes + 1), { size: 100 }]],
  ['holds too many values', 'witness_too_large', () => ['['.repeat(LIMITS.witnessValues + 1)]],
  ['is packed to explode', 'witness_unpacks_too_large', (record) => [zipOf(padded(record))]],
  ['hides how far it unpacks', 'witness_unpacks_too_large', (record) => [understated(zipOf(padded(record)))]],
  ['is an archive of something else', 'witness_invalid', () => [zipOf('{}', 'other.json')]],
  ['breaks the schema', 'witness_invalid', (record) => [{ ...record, tests: 'all good' }]],
  ['has a newer version', 'witness_newer_version', () => [{ schema_version: 2 }]],
  ['is of another head', 'witness_other_head', (record) => [{ ...record, head: record.merge_base }]],
  ['is of another change', 'witness_other_change', (record) => [{ ...record, change_digest: record.profile.hash }]],
  [
    'is of another profile',
    'witness_other_profile',
    (record) => [{ ...record, profile: { name: 'default', hash: record.change_digest } }],
  ],
  ['comes from another workflow', 'witness_other_workflow', (record) => [record, { workflow: 'CI' }]],
  [
    'comes from a workflow of the same name',
    'witness_other_workflow',
    (record) => [record, { path: '.github/workflows/warrant-witness.yml@main.yml' }],
  ],
  ['comes from a push', 'witness_other_workflow', (record) => [record, { event: 'push' }]],
];
