import type { Snapshot } from '../../core/model/snapshot.ts';
import type { WitnessReading } from '../../core/model/witness.ts';

export function withWitness<Facts extends Snapshot>(snapshot: Facts, reading: WitnessReading): Facts {
  return { ...snapshot, witness: reading };
}
