import { originOf, POLICY_PATH, type Policy } from '../../core/model/policy.ts';
import { pathMatcher } from '../../core/text/paths.ts';
import { shorten } from '../../core/text/words.ts';
import { DEFAULTS } from '../../formats/policy/defaults.ts';
import { patternsIn } from '../../formats/policy/patterns.ts';
import { type DoctorFinding, note } from './finding.ts';

/** A misspelt pattern protects nothing. The preset's and a parent's are there for any repository, whatever it holds. */
export function unmatchedPatterns(policy: Policy, tracked: string[]): DoctorFinding[] {
  const notes = patternsIn(policy).flatMap(({ glob, list, index, use }) => {
    const origin = originOf(policy, [...list, index]) ?? (list[0] === 'rules' ? originOf(policy, list) : undefined);
    const isUsualRoot = list[0] === 'task_roots' && DEFAULTS.task_roots.includes(glob);
    if (origin?.path !== POLICY_PATH || isUsualRoot || tracked.some(pathMatcher([glob], use))) return [];
    return note('pattern_unmatched', {
      path: origin.path,
      line: origin.line,
      cause: `\`${shorten(glob, 80)}\` in \`${list[0]}\` matches no tracked file.`,
      fix: "Check its spelling, from the repository's root. If the files are yet to come, leave it.",
    });
  });
  return notes.sort((a, b) => Number(a.line) - Number(b.line));
}
