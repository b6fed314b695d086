import type { CriterionProof } from '../../generated/run.ts';
import type { WitnessedTest, WitnessRecord } from '../../generated/witness.ts';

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

export function refusedRecord(
  code: string,
  reason: string,
  next: string = "Run the witness's workflow again, or push.",
): WitnessLacking {
  return { state: 'refused', code, reason, next };
}

export type WitnessReading = WitnessFound | WitnessLacking;

export interface WitnessedProof extends CriterionProof {
  /** The criterion's test that best shows the change to be needed. */
  provedBy?: WitnessedTest;
}

/** A record without the tests that no criterion names, and with what it means for the change's tasks. */
export interface WitnessFacts extends Omit<WitnessFound, 'record'> {
  record: Omit<WitnessRecord, 'other_tests' | 'other_tasks' | 'titles'>;
  /** By the path of each task. */
  criteria: Record<string, WitnessedProof[]>;
  /** How the change says that it keeps behaviour, as a clause; null if it does not. */
  keepsBehaviour: string | null;
}

/** A file that does not load takes its old tests down with it, which shows nothing about them. */
export function provesChange({ head, without_change: without, change }: WitnessedTest): boolean {
  return head === 'passed' && (without === 'failed' || (without === 'did_not_load' && change !== 'kept'));
}

/** The first test that fails without the change, else the first that does not load. */
export function bestProof(tests: WitnessedTest[]): WitnessedTest | undefined {
  const proving = tests.filter(provesChange);
  return proving.find(({ without_change: without }) => without === 'failed') ?? proving[0];
}
