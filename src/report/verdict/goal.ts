import type { TaskSummary, Verdict } from '../../core/model/verdict.ts';
import { cutLine } from '../cut.ts';
import type { Line, ReportBlock } from '../document.ts';
import { counted, fact, own, sentence } from '../spans.ts';
import { someOf } from './marks.ts';
import { bullets, lead, overflow, type View } from './sections.ts';

const SHOWN_TASKS = 3;
const SHOWN_ADMISSIONS = 5;
const SHOWN_ISSUES = 5;
/** The whole text is one click away, and a brief is short. */
const LONGEST_QUOTE = 500;

/** Quoted text is never formatted, so the stars of bold type would only be noise. A glob keeps its own. */
const BOLD = /(?<![^\s(])\*\*(?![\s/])([^*]+)(?<![\s/])\*\*/g;

function quoted(text: string, { id, path }: TaskSummary): Line {
  return cutLine(sentence(text.replace(BOLD, '$1'), [id, path]), LONGEST_QUOTE);
}

/** Where the plan was written. A verdict that names no source is older than plans outside folders. */
function sourceOf({ source = 'folder', path, issues = [] }: TaskSummary, { subject }: Verdict): Line {
  if (source === 'folder' || source === 'file') return [fact('path', path, 'code')];
  if (subject.pull_request === null) return [own('the commit messages or the description')];
  if (issues.length === 0) return [own('the description')];
  // They make one plan together, and the verdict does not say which words are whose.
  const numbers = issues.map((issue) => [fact('id', `#${issue}`, 'reference')]);
  return [
    own(issues.length === 1 ? 'issue ' : 'issues '),
    ...someOf(numbers, SHOWN_ISSUES),
    own(' and the description'),
  ];
}

function quotedFrom(title: string, task: TaskSummary, verdict: Verdict): ReportBlock {
  return lead(title, [own(', quoted from ', 'muted'), ...sourceOf(task, verdict), own(':', 'muted')]);
}

function admissionBlocks(task: TaskSummary, verdict: Verdict, view: View): ReportBlock[] {
  const lines = (task.known_issues ?? []).map((text) => quoted(text, task));
  const rest = lines.slice(SHOWN_ADMISSIONS);
  if (lines.length === 0) return [];
  return [
    // Somebody else may have written an issue.
    task.issues?.length
      ? quotedFrom('Known issues', task, verdict)
      : lead('The author admits', [own(', in their words:', 'muted')]),
    { type: 'quotation', lines: lines.slice(0, SHOWN_ADMISSIONS) },
    ...(rest.length > 0 ? [overflow(counted(rest.length, 'more known issue'), bullets(rest), view)] : []),
  ];
}

function taskBlocks(task: TaskSummary, verdict: Verdict, view: View): ReportBlock[] {
  const goal: ReportBlock[] = task.goal
    ? [quotedFrom('Goal', task, verdict), { type: 'quotation', lines: [quoted(task.goal, task)] }]
    : [];
  return [...goal, ...admissionBlocks(task, verdict, view)];
}

function proposalLine(task: TaskSummary, verdict: Verdict): Line {
  return [...sourceOf(task, verdict), ...(task.goal ? [own(': '), ...cutLine(quoted(task.goal, task), 120)] : [])];
}

/** What the change is for and what it leaves undone, as its author wrote it. */
export function goalBlocks(verdict: Verdict, view: View): ReportBlock[] {
  const { tasks } = verdict;
  const delivered = tasks.filter((task) => !task.plan_only);
  const proposed = tasks.filter((task) => task.plan_only);
  const rest = delivered.slice(SHOWN_TASKS);
  const blocksOf = (some: TaskSummary[]): ReportBlock[] => some.flatMap((task) => taskBlocks(task, verdict, view));
  return [
    ...blocksOf(delivered.slice(0, SHOWN_TASKS)),
    ...(rest.length > 0 ? [overflow(counted(rest.length, 'more task'), blocksOf(rest), view)] : []),
    ...proposed.map((task) => lead('Only proposed:', [own(' '), ...proposalLine(task, verdict)])),
  ];
}
