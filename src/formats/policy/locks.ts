import { isDeepStrictEqual } from 'node:util';
import { ALSO_LOCKS, lockOn } from '../../core/model/locks.ts';
import { originOf, type Policy } from '../../core/model/policy.ts';
import type { Problem } from '../../core/model/problem.ts';
import { groupedBy } from '../../core/text/grouped.ts';
import { type FieldProblem, fieldName } from '../../core/text/schema-problems.ts';
import { listOf, nearest, shorten } from '../../core/text/words.ts';
import type { PolicyFile } from '../../generated/policy.ts';
import { DEFAULTS } from './defaults.ts';
import { type PolicyLayer, resolvePolicy } from './resolve.ts';
import { type Loosening, loosenings } from './strictness.ts';

/** As in `modes`, `modes.critical` and `modes.critical.approvals`. */
function keysWithin(key: string, value: unknown): string[] {
  const isTable = typeof value === 'object' && value !== null && !Array.isArray(value);
  return [key, ...Object.entries(isTable ? value : {}).flatMap(([name, each]) => keysWithin(`${key}.${name}`, each))];
}

/** A misspelt lock would lock nothing. */
export function unknownLocks({ locked = [] }: PolicyFile): FieldProblem[] {
  const known = [...Object.keys({ ...DEFAULTS, ...ALSO_LOCKS }), ...keysWithin('modes', DEFAULTS.modes)];
  return locked.flatMap((key, index) => {
    if (known.includes(key)) return [];
    const cause = `\`${shorten(key, 80)}\` in \`locked\` is not a key that can be locked.`;
    return {
      field: ['locked', index],
      cause,
      get fix(): string {
        return `Remove it, or write \`${nearest(key, known)}\` if you meant that.`;
      },
    };
  });
}

/** Lists can be long, so each is shown without the items that both have. */
function shown(value: unknown, other: unknown): string {
  const isShared = (item: unknown): boolean => Array.isArray(other) && other.some((it) => isDeepStrictEqual(it, item));
  const whole = typeof value === 'string' ? value : JSON.stringify(value);
  if (whole.length <= 80 || !Array.isArray(value)) return `\`${shorten(whole, 80)}\``;
  const own = value.filter((item) => !isShared(item));
  return `a list of ${value.length}${own.length > 0 ? ` with \`${shorten(JSON.stringify(own).slice(1, -1), 80)}\`` : ''}`;
}

/** The line that did it. A value that the layer does not write changes only with the defaults that it chooses. */
function causeIn(layer: PolicyLayer, after: Policy, { field }: Loosening): { line: number; through?: string } {
  const through = field[0] === 'floors' ? 'default_floors' : 'preset';
  const origin = originOf(after, field);
  const isWritten = origin?.path === layer.path && through === 'preset';
  return isWritten ? { line: origin.line } : { line: layer.lineOf([through]), through };
}

function breaches(below: PolicyLayer[], layer: PolicyLayer): Problem[] {
  if (!below.some(({ values }) => values.locked)) return [];
  const [before, after] = [resolvePolicy(...below), resolvePolicy(...below, layer)];
  const found = loosenings(after, before).flatMap((loosening) => {
    const lock = lockOn(before, loosening.field);
    return lock ? { ...loosening, lock, ...causeIn(layer, after, loosening) } : [];
  });
  // One line, such as another preset, can loosen dozens of cells.
  return [...groupedBy(found, ({ line }) => String(line)).values()].map(([first, ...others]) => {
    const { field, after: now, before: was, lock, line, through } = first as (typeof found)[number];
    const key = `\`${fieldName(field)}\``;
    const more =
      others.length > 0
        ? ` It also loosens ${listOf(
            others.map((each) => `\`${fieldName(each.field)}\``),
            2,
          )}.`
        : '';
    return {
      path: layer.path,
      line,
      cause:
        `${layer.path} sets ${key} to ${shown(now, was)}${through ? ` through \`${through}\`` : ''}, but ${lock.path} ` +
        `locks it at ${shown(was, now)} (line ${lock.line}), and allows only what is stricter.${more}`,
      fix: `Remove ${through ? `\`${through}\`` : 'the value'}, or ask for a change to the parent.`,
    };
  });
}

/** Each layer is held to the locks of all the layers below it, at the values that those give together. */
export function brokenLocks(layers: PolicyLayer[]): Problem[] {
  return layers.flatMap((layer, index) => breaches(layers.slice(0, index), layer));
}
