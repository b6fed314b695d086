// The bytes of a witness's record, which the pull request's own code could have written.
import { LIMITS } from '../core/model/limits.ts';
import { refusedRecord, WITNESS_FILE, type WitnessLacking } from '../core/model/witness.ts';
import { decodeBytes } from '../core/text/decode.ts';
import { shorten } from '../core/text/words.ts';
import type { WitnessRecord } from '../generated/witness.ts';
import { validate } from '../generated/witness.validate.js';

const KNOWN_VERSION = 1;

export const CUT_SHORT: WitnessLacking = refusedRecord(
  'witness_cut_short',
  "The witness's record is cut short or damaged.",
);

export function invalidRecord(why: string): WitnessLacking {
  return {
    state: 'refused',
    code: 'witness_invalid',
    reason: `The witness's record is not valid: ${why}.`,
    next: `Have the workflow upload ${WITNESS_FILE} as Warrant wrote it, then run it again.`,
  };
}

function newerVersion(version: number): WitnessLacking {
  return {
    state: 'refused',
    code: 'witness_newer_version',
    reason: `The witness's record has version ${version}, and this Warrant reads version ${KNOWN_VERSION}.`,
    next: "Update the Warrant that judges to the release that the witness's workflow uses.",
    owner: 'brain',
  };
}

const TOO_MANY_VALUES: WitnessLacking = {
  state: 'refused',
  code: 'witness_too_large',
  reason: `The witness's record has over ${LIMITS.witnessValues / 1e6} million commas and opening brackets, which is the limit.`,
  next: 'Have the workflow upload the record that Warrant wrote. If that is this large, split the change.',
};

/** Every value follows one of these marks. A value of two bytes can take a hundred in memory. */
function hasTooManyValues(text: string): boolean {
  const marks = /[,[{]/g;
  let seen = 0;
  while (seen <= LIMITS.witnessValues && marks.test(text)) seen += 1;
  return seen > LIMITS.witnessValues;
}

/** Not through `parseJson`: the line of every value would take several times the record's own memory. */
export function readWitnessRecord(bytes: Uint8Array): { record: WitnessRecord } | WitnessLacking {
  const text = decodeBytes(WITNESS_FILE, bytes);
  if (!text.ok) return invalidRecord('it is not text');
  if (hasTooManyValues(text.value)) return TOO_MANY_VALUES;
  let data: unknown;
  try {
    data = JSON.parse(text.value);
  } catch (error) {
    const { message } = error as SyntaxError;
    const endsEarly = message.includes('end of JSON') || message.includes(`at position ${text.value.length}`);
    return endsEarly ? CUT_SHORT : invalidRecord('it is not JSON');
  }
  const version = (data as { schema_version?: unknown } | null)?.schema_version;
  if (typeof version === 'number' && version > KNOWN_VERSION) return newerVersion(version);
  if (validate(data)) return { record: data };
  const [fault] = validate.errors ?? [];
  return invalidRecord(`${fault?.instancePath ? `\`${shorten(fault.instancePath, 120)}\`` : 'it'} ${fault?.message}`);
}
