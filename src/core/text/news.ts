// Whether an edit says anything.
import { normalised } from '../model/unicode.ts';

export function withoutSpacing(text: string): string {
  // An unbounded run would overflow the stack.
  return text.replace(/[\s\p{Default_Ignorable_Code_Point}]{1,4096}/gu, '');
}

/** Each line's letters, digits and signs such as ✅, outside comments. */
function statementsIn(text: string): string[] {
  return normalised(text)
    .replace(/<!--[\s\S]*?(?:-->|$)/g, '')
    .toLowerCase()
    .split(/[\r\n]+/)
    .map((line) => withoutSpacing(line).replace(/[^\p{L}\p{M}\p{N}\p{So}]+/gu, ''))
    .filter(Boolean);
}

/** Layout, punctuation, letter case and comments say nothing new. Nor does moving, repeating or removing lines. */
export function saysSomethingNew(before: string, after: string): boolean {
  const [old, now] = [statementsIn(before), statementsIn(after)];
  const known = new Set(old);
  return now.some((line) => !known.has(line)) && now.join('') !== old.join('');
}
