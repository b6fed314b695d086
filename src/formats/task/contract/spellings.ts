import { ROLES } from '../../../core/model/contract.ts';
import { normalised } from '../../../core/model/unicode.ts';
import { splitId } from '../plan/criteria.ts';
import { VERBS } from './operation-text.ts';

type YamlMapping = Record<string, unknown>;

const CHOICES = ['type', 'severity', 'pace', 'reliance', 'if_affects_transition', 'otherwise'];

function isMapping(value: unknown): value is YamlMapping {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The form in which two spellings of a name are compared. */
function snakeCase(text: string): string {
  return normalised(text, 'NFKC')
    .trim()
    .toLowerCase()
    .replace(/[-\s]+/g, '_');
}

function roleSpelt(text: string): string {
  const letters = (name: string): string => snakeCase(name).replaceAll('_', '');
  return ROLES.find((role) => letters(role) === letters(text)) ?? text;
}

/** YAML reads `- AC-1: it works` and `- modify: src/a.ts` as a key and a value. */
function asSentence(item: YamlMapping): string | null {
  const [[key, value] = [], ...others] = Object.entries(item);
  if (key === undefined || others.length > 0 || typeof value !== 'string') return null;
  return splitId(key).id || VERBS.includes(key.toLowerCase()) ? `${key}: ${value}` : null;
}

/** Puts what people mean beyond doubt into the schema's own spelling, leaving every field in its place. */
export function respelt(value: unknown, key: string = ''): unknown {
  if (Array.isArray(value)) return value.map((item) => (isMapping(item) && asSentence(item)) || respelt(item));
  if (isMapping(value)) return Object.fromEntries(Object.entries(value).map(([k, each]) => [k, respelt(each, k)]));
  if (typeof value !== 'string') return value;
  if (key === 'role') return roleSpelt(value);
  return CHOICES.includes(key) ? snakeCase(value) : value.trim();
}
