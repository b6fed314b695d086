import { WarrantError } from '../../core/model/problem.ts';
import type { Verdict } from '../../core/model/verdict.ts';
import type { Fact, FactRole } from '../document.ts';
import { fitsIn } from '../polish.ts';

export interface JsonDraft {
  json: string;
}

// What JSON.stringify leaves as it is, and a terminal or a job log would obey.
const OBEYED = /[\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069]|(?<=##)\[/g;

/** Programs read this, so no value changes: nothing is masked, and nothing is cut. */
export function polishJson(
  { json }: JsonDraft,
  { maxBytes }: { maxBytes?: number },
): { draft: JsonDraft; text: string; shortened: boolean } {
  const text = `${json.replace(OBEYED, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`)}\n`;
  if (fitsIn(text, maxBytes)) return { draft: { json: text }, text, shortened: false };
  throw new WarrantError({
    cause: `The JSON is over the limit of ${maxBytes} bytes, and cannot be shortened.`,
    fix: 'Allow more bytes, or choose another format.',
  });
}

export function factsOfJson({ json }: JsonDraft): Fact[] {
  const { conclusion, tasks, obstructions, notes, size }: Verdict = JSON.parse(json);
  const findings = [...obstructions, ...notes];
  const values: [FactRole, (string | number)[]][] = [
    ['conclusion', [conclusion]],
    ['id', [...tasks.map((task) => task.id), ...findings.map((finding) => finding.gate)]],
    ['path', [...tasks.map((task) => task.path), ...findings.flatMap((finding) => finding.paths)]],
    ['count', [size.files, size.lines, obstructions.length, notes.length]],
  ];
  return values.flatMap(([role, list]) => list.map((value) => ({ role, value: String(value) })));
}
