import type { CriterionSummary, TaskSummary, Verdict } from '../../core/model/verdict.ts';
import { cutLine } from '../cut.ts';
import type { Line, ReportBlock } from '../document.ts';
import { counted, fact, own, sentence } from '../spans.ts';
import { byUrgency, someOf, statusWords, tally } from './marks.ts';
import { lead, overflow, type View } from './sections.ts';

/** A list up to this long is shown whole, in the plan's order. */
const SHORT_LIST = 6;
const SHOWN_URGENT = 5;
const SHOWN_BOXES = 3;
const LONGEST_BOX = 100;

interface TaskCriterion extends CriterionSummary {
  task: TaskSummary;
}

function criterionLines({ task, id, text, status, proof }: TaskCriterion, namesTask: boolean): Line[] {
  const said = (words: string): Line => sentence(words, [task.id, task.path, id]);
  const name = [...(namesTask ? [fact('id', task.id), own(' ')] : []), fact('id', id)];
  // Outside a folder, a claim is a tick and nothing more.
  const isTick = (task.source ?? 'folder') !== 'folder' && !['proven', 'tested', 'failed'].includes(status);
  return [
    [fact('id', statusWords(status), 'strong'), own(' '), ...name, own(': '), ...said(text)],
    ...(isTick || !proof ? [] : [said(proof)]),
  ];
}

/** A list, since GitHub squeezes a table's short columns until their words break. */
function criteriaList(criteria: TaskCriterion[], namesTasks: boolean): ReportBlock[] {
  const items = criteria.map((each) => criterionLines(each, namesTasks));
  return items.length > 0 ? [{ type: 'list', items }] : [];
}

function criteriaBlocks(tasks: TaskSummary[], view: View): ReportBlock[] {
  const all = tasks.flatMap((task) => task.criteria.map((each) => ({ ...each, task })));
  if (all.length === 0) return [];
  const isUrgent = ({ status }: TaskCriterion): boolean => !['proven', 'tested', 'claimed'].includes(status);
  const shown = all.length <= SHORT_LIST ? all : byUrgency(all.filter(isUrgent)).slice(0, SHOWN_URGENT);
  const rest = all.filter((each) => !shown.includes(each));
  const claims = all.some(({ status }) => status === 'claimed')
    ? [own(" (a claim is the author's word)", 'muted')]
    : [];
  const summary = [own(shown.length > 0 ? 'The other ' : 'All '), ...counted(rest.length, 'criterion', 'criteria')];
  return [
    lead('Criteria:', [own(' '), ...tally(all), ...claims]),
    ...criteriaList(shown, tasks.length > 1),
    ...(rest.length > 0 ? [overflow(summary, criteriaList(rest, tasks.length > 1), view)] : []),
  ];
}

function boxBlocks(tasks: TaskSummary[]): ReportBlock[] {
  const boxes = tasks.flatMap(({ open_boxes: open = [], criteria }) => {
    const listed = new Set(criteria.map(({ text }) => text));
    return open.filter((text) => !listed.has(text));
  });
  const lines = boxes.map((text) => [own('“'), ...cutLine(sentence(text), LONGEST_BOX), own('”')]);
  return boxes.length > 0 ? [lead('Not ticked:', [own(' '), ...someOf(lines, SHOWN_BOXES)])] : [];
}

/** How far the plan is shown to be met. A task that is only proposed has nothing to show yet. */
export function resultBlocks(verdict: Verdict, view: View): ReportBlock[] {
  const tasks = verdict.tasks.filter((task) => !task.plan_only);
  return [...criteriaBlocks(tasks, view), ...boxBlocks(tasks)];
}
