import type { WitnessRecord } from '../../generated/witness.ts';

/** What the witness's workflow uploads: an artifact that holds one file. */
export const WITNESS_ARTIFACT = 'warrant-witness';
export const WITNESS_FILE = 'warrant-witness.json';
/** Where `warrant init` puts that workflow. */
export const WITNESS_WORKFLOW = '.github/workflows/warrant-witness.yml';

/** A record that came from where it should. Whether it is about this change is still to be judged. */
export interface WitnessFound {
  state: 'found';
  record: WitnessRecord;
  /** `sha256:` of the record's bytes. */
  hash: string;
  /** The workflow run's page. */
  link?: string;
}

/** Why there is no record to go by. `waiting` ends by itself, or by a maintainer's approval of the run. */
export interface WitnessLacking {
  state: 'waiting' | 'refused';
  /** Starts with `witness_`. */
  code: string;
  /** Both are whole sentences. */
  reason: string;
  next: string;
  owner?: 'brain';
  link?: string;
}

export type WitnessReading = WitnessFound | WitnessLacking;
