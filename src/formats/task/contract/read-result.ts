import type { MaidResult } from '../../../core/model/contract.ts';
import type { Parsed } from '../../../core/model/problem.ts';
import { validated } from '../../../core/text/data-file.ts';
import { parseJson } from '../../../core/text/json.ts';
import { validate } from '../../../generated/result.validate.js';

function filledKeys(record: object): string[] {
  const isFilled = (value: unknown): boolean => (typeof value === 'string' ? value.trim() !== '' : value !== null);
  return Object.entries(record).flatMap(([key, value]) => (isFilled(value) ? [key] : []));
}

export function parseResult(path: string, text: string): Parsed<MaidResult> {
  const file = validated(path, parseJson(path, text), validate);
  if (!file.ok) return file;
  const { data, lineOf } = file.value;
  const value: MaidResult = {
    reliedOn: data.relied_on.map((source, index) => ({
      ref: (typeof source === 'string' ? source : source.ref).trim(),
      line: lineOf(['relied_on', index]),
    })),
    inferences: data.inferences.map(({ text: said, committed, affects_transition: affectsTransition }, index) => ({
      text: said,
      committed,
      affectsTransition,
      line: lineOf(['inferences', index]),
    })),
    obstructions: data.obstructions.map((obstruction, index) => ({
      reason: obstruction.reason?.trim() || null,
      affectedField: obstruction.affected_contract_field?.trim() || null,
      nextDecision: obstruction.next_needed_decision?.trim() || null,
      resolved: obstruction.resolved ?? false,
      keys: filledKeys(obstruction),
      line: lineOf(['obstructions', index]),
    })),
    keys: filledKeys(data),
  };
  return { ok: true, value };
}
