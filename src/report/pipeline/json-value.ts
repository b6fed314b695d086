import { LIMITS } from '../../core/model/limits.ts';
import { sha256 } from '../../system/hash.ts';

function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

/** JSON with sorted keys and no white space, as RFC 8785 writes it, so a hash survives reformatting. */
export function canonicalJson(value: unknown): string {
  if (!isContainer(value)) return JSON.stringify(value) ?? 'null';
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  const keys = Object.keys(value).filter((key) => value[key] !== undefined);
  const members = keys.sort().map((key) => `${JSON.stringify(key)}:${canonicalJson(value[key])}`);
  return `{${members.join(',')}}`;
}

export function hashOf(value: unknown): string {
  return sha256(canonicalJson(value));
}

export function isTooDeep(value: unknown, room: number = LIMITS.nesting): boolean {
  return isContainer(value) && (room === 0 || Object.values(value).some((child) => isTooDeep(child, room - 1)));
}

export function deepFreeze<T>(value: T): T {
  if (isContainer(value)) for (const child of Object.values(Object.freeze(value))) deepFreeze(child);
  return value;
}

/** A copy that holds only what JSON can, and that neither its maker nor its reader can change. */
export function frozenCopy<T>(value: T): T {
  return deepFreeze(JSON.parse(JSON.stringify(value) ?? 'null'));
}
