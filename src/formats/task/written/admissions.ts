import { labelled, plain, titleOf } from '../markdown/inline.ts';
import { isNone } from '../markdown/sections.ts';
import { issuesIn } from '../plan/known-issues.ts';
import { withoutModeLines } from '../plan/prose.ts';
import type { Part } from './outline.ts';
import { roleOf } from './titles.ts';
import { withoutTicks, wordingOf } from './wording.ts';

const NOT_TESTED = /^(?:not (?:yet )?(?:tested|verified)|(?:i|we) (?:have|did|could) ?n[o'’]t (?:test|verif))/i;

/** An item or a paragraph that admits something, in whatever section it stands. */
export function isAdmission(text: string): boolean {
  const words = withoutTicks(text);
  const pair = labelled(words);
  const role = pair && roleOf(pair.label);
  return role === 'issues' || role === 'untested'
    ? !!pair?.value && !isNone(pair.value)
    : NOT_TESTED.test(plain(words));
}

/** What the author admits in one part. */
export function admissionsIn({ role, heading, blocks }: Part): string[] {
  if (role !== 'issues' && role !== 'untested') {
    return role === 'log' ? [] : blocks.filter(({ text }) => isAdmission(text)).map(({ text }) => wordingOf(text));
  }
  const issues = issuesIn(
    withoutModeLines(blocks).map((block) =>
      block.kind === 'row'
        ? { ...block, cells: block.cells.map(wordingOf) }
        : { ...block, text: wordingOf(block.text) },
    ),
  );
  // "Windows" alone would not say what is admitted.
  const isTitleNeeded = role === 'untested' && roleOf(titleOf(heading.text)) === role;
  return isTitleNeeded
    ? issues.map((issue) => `${plain(wordingOf(heading.text)).replace(/ ?:$/, '')}: ${issue}`)
    : issues;
}
