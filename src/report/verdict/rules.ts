import type { Verdict } from '../../core/model/verdict.ts';
import { listOf } from '../../core/text/words.ts';
import type { RuleSummary } from '../../generated/verdict.ts';
import type { Line, ReportBlock } from '../document.ts';
import { fact, own, quote, sentence } from '../spans.ts';
import { lead } from './sections.ts';

const UNKNOWN: Record<string, string> = { authors: "the author's login", base: 'the base branch' };

/** What the rule is, why it fires or may, and what it asks, as one sentence each. */
export function ruleSentence({ status, reasons, unknown = [], needs }: RuleSummary): string {
  const all = (items: string[]): string => listOf(items, items.length);
  const open = all(unknown.map((condition) => UNKNOWN[condition] ?? `the ${condition}`));
  const why = status === 'fired' ? `applies: ${reasons.join('; ')}.` : `may apply: only GitHub knows ${open}.`;
  return needs.length > 0 ? `${why} It ${status === 'fired' ? 'needs' : 'would need'} ${all(needs)}.` : why;
}

function ruleLines(rule: RuleSummary): Line[] {
  const { name, status, note, path, line } = rule;
  const place = path ? [own(' (', 'muted'), fact('path', `${path}:${line}`, 'code'), own(')', 'muted')] : [];
  return [
    [quote(name, 'code'), ...place, own(' '), ...sentence(ruleSentence(rule))],
    ...(note && status === 'fired' ? [sentence(note)] : []),
  ];
}

/** Never folded: a rule is why this change needs more than others do. */
export function ruleBlocks({ rules = [] }: Verdict): ReportBlock[] {
  return rules.length > 0 ? [lead('Rules'), { type: 'list', items: rules.map(ruleLines) }] : [];
}
