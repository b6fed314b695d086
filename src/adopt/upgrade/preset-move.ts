// A policy's text under another preset, with its comments and its own keys.
import { isDeepStrictEqual } from 'node:util';
import { parseDocument } from 'yaml';
import type { Mode } from '../../core/model/mode.ts';
import { POLICY_PATH, type Policy, type PresetName } from '../../core/model/policy.ts';
import { orThrow } from '../../core/model/problem.ts';
import { listOf } from '../../core/text/words.ts';
import { parsePolicy } from '../../formats/policy/read.ts';
import { PRESETS } from '../../generated/presets.ts';
import { type PolicyEdit, recipeEdits } from '../setup/policy-edits.ts';
import { switched, withPreset } from '../setup/policy-file.ts';
import { fieldsOf } from '../setup/workflows.ts';

export interface PresetMove {
  text: string;
  /** What else changes, and which of the policy's own keys hold the preset back. */
  remarks: string[];
}

function bare(preset: PresetName): Policy {
  return orThrow(parsePolicy(POLICY_PATH, `preset: ${preset}`));
}

function valueIn(text: string, field: string[]): unknown {
  return field.reduce<unknown>((inner, key) => fieldsOf(inner)[key], parseDocument(text).toJS());
}

/** `init --from plangate` lowers `acceptance` to `claimed`. That is above what lean asks, and takes a task folder. */
function leftByRecipe(text: string): PolicyEdit[] {
  const recipe = recipeEdits({ from: 'plangate' }, bare('full'));
  const document = parseDocument(text);
  if (!recipe.every(({ field, value }) => document.getIn(field) === value)) return [];
  const { modes } = bare('lean');
  return recipe
    .filter(
      ({ field: [, mode, , gate] }) => gate === 'acceptance' && modes[mode as Mode].gates.acceptance === 'checked',
    )
    .map(({ field }) => ({ field, value: 'checked' }));
}

function settingsIn(values: unknown, field: string[] = []): PolicyEdit[] {
  const entries = Object.entries(fieldsOf(values));
  if (entries.length === 0) return [{ field, value: values }];
  return entries.flatMap(([key, value]) => settingsIn(value, [...field, key]));
}

function overridesOfLean(text: string): string[] {
  const differs = ({ field, value }: PolicyEdit): boolean => {
    const own = valueIn(text, field) ?? null;
    return own !== null && !isDeepStrictEqual(own, value);
  };
  const everyMode = { field: ['plan_sources'], value: PRESETS.lean.modes?.light?.plan_sources };
  return [...settingsIn(PRESETS.lean), everyMode].filter(differs).map(({ field }) => field.join('.'));
}

/** `from` may be a parent's, which the policy then goes on following. */
export function movedPolicy(existing: string, from: PresetName, preset: PresetName): PresetMove {
  const named = from === preset ? existing : withPreset(existing, preset);
  if (preset !== 'lean') return { text: named, remarks: [] };
  const left = leftByRecipe(named);
  const text = left.reduce((each, { field, value }) => switched(each, field, 'claimed', value), named);
  const [changed, own] = [left.map(({ field }) => field.join('.')), overridesOfLean(text)];
  const remarks = [
    changed.length > 0 &&
      `${listOf(changed)} become \`checked\`. \`init --from plangate\` wrote \`claimed\`, which asks for more than lean does.`,
    own.length > 0 && `The policy keeps its own ${listOf(own, 20)}. Delete a key to get lean's value.`,
  ];
  return { text, remarks: remarks.filter((remark) => remark !== false) };
}
