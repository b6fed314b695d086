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
export function sourceOf({ source = 'folder', path, issues = [] }: TaskSummary): Line {
  if (source === 'folder' || source === 'file') return [fact('path', path, 'code')];
  const numbers = issues.map((issue) => [fact('id', `#${issue}`, 'reference')]);
  const named = [own(issues.length === 1 ? 'issue ' : 'issues '), ...someOf(numbers, SHOWN_ISSUES)];
  if (issues.length === 0) return [own('the description')];
  return source === 'issue' ? named : [own('the description and '), ...named];
}

function admissionBlocks(task: TaskSummary, view: View): ReportBlock[] {
  const lines = (task.known_issues ?? []).map((text) => quoted(text, task));
  const rest = lines.slice(SHOWN_ADMISSIONS);
  if (lines.length === 0) return [];
  return [
    lead('The author admits', [own(', in their words:', 'muted')]),
    { type: 'quotation', lines: lines.slice(0, SHOWN_ADMISSIONS) },
    ...(rest.length > 0 ? [overflow(counted(rest.length, 'more known issue'), bullets(rest), view)] : []),
  ];
}

function taskBlocks(task: TaskSummary, view: View): ReportBlock[] {
  const goal: ReportBlock[] = task.goal
    ? [
        lead('Goal', [own(', quoted from ', 'muted'), ...sourceOf(task), own(':', 'muted')]),
        { type: 'quotation', lines: [quoted(task.goal, task)] },
      ]
    : [];
  return [...goal, ...admissionBlocks(task, view)];
}

function proposalLine(task: TaskSummary): Line {
  return [...sourceOf(task), ...(task.goal ? [own(': '), ...cutLine(quoted(task.goal, task), 120)] : [])];
}

/** What the change is for and what it leaves undone, as its author wrote it. */
export function goalBlocks({ tasks }: Verdict, view: View): ReportBlock[] {
  const delivered = tasks.filter((task) => !task.plan_only);
  const proposed = tasks.filter((task) => task.plan_only);
  const rest = delivered.slice(SHOWN_TASKS);
  const blocksOf = (some: TaskSummary[]): ReportBlock[] => some.flatMap((task) => taskBlocks(task, view));
  return [
    ...blocksOf(delivered.slice(0, SHOWN_TASKS)),
    ...(rest.length > 0 ? [overflow(counted(rest.length, 'more task'), blocksOf(rest), view)] : []),
    ...proposed.map((task) => lead('Only proposed:', [own(' '), ...proposalLine(task)])),
  ];
}
