import { hasFolder, storedValue, type Task } from '../../core/model/task.ts';
import type { Obstruction, Verdict } from '../../core/model/verdict.ts';
import { printable } from '../../core/text/printable.ts';
import { CANDIDATE, CONTRACT } from '../../formats/task/file-names.ts';
import type { TaskDocuments } from './task-documents.ts';
import { quoted } from './template.ts';

export interface TaskBriefing {
  task: Task;
  /** Gives the open obstructions. */
  verdict?: Verdict;
  /** From `readTaskDocuments`. Of these, only the contract and the adopted candidate are quoted. */
  documents?: TaskDocuments;
  /** Untrusted text, such as the output of a failed attempt. It is fenced. */
  extraContext?: string;
  /** The caller's own instructions for this run. They are not fenced, so they must hold no untrusted text. */
  assignment?: string;
}

const ACCOUNT =
  "The contract asks for your own account beside any code: result.json in the task's folder, with the lists " +
  '`relied_on` (the sources that you used), `inferences` (each with `text`, `committed` and `affects_transition`) and ' +
  '`obstructions` (each with `reason`, `affected_contract_field` and `next_needed_decision`).';

function approvalStatus({ approval }: Task): string {
  if (approval.state !== 'valid') return approval.state === 'missing' ? 'none' : 'invalid';
  const { file, current } = approval.value;
  const remark = file.conditions ?? file.rejection_reason;
  return `${file.c3_status}${current ? '' : ', but the plan has changed since'}${remark ? ` (${remark})` : ''}`;
}

function placeLines(task: Task): string[] {
  if (!hasFolder(task)) return [`Plan to read: ${task.planDocuments.join(', ')}`];
  return [
    `Folder: ${task.path}`,
    `Plan documents to read: ${task.planDocuments.map((path) => path.slice(task.path.length + 1)).join(', ')}`,
    `Plan approval: ${approvalStatus(task)}`,
  ];
}

function obstructionLine({ gate, owner, reason, next_needed_decision: next, command }: Obstruction): string {
  return `[${gate}] ${reason} Next, ${owner === 'maid' ? 'Maid' : 'Brain'}: ${next}${command ? ` (${command})` : ''}`;
}

export function taskContext({ task, verdict, documents = {}, extraContext, assignment }: TaskBriefing): string {
  const listed = (title: string, lines: string[]): string =>
    lines.length > 0 ? quoted(title, lines.map(printable).join('\n')) : '';
  const whole = (title: string, text: string | null | undefined): string => (text?.trim() ? quoted(title, text) : '');
  const patterns = (side: 'allow' | 'deny'): string[] => task.scope?.[side].map(({ pattern }) => pattern) ?? [];
  return [
    listed('Status', [`Task: ${task.id}`, ...placeLines(task)]),
    whole('Goal', task.goal) || '## Goal\n\nThe plan states none yet.',
    listed(
      'Acceptance criteria',
      task.criteria.map(({ id, text }) => `${id}: ${text}`),
    ),
    listed('Files in scope', patterns('allow')),
    listed('Files not to touch', patterns('deny')),
    whole('Transition contract', documents[CONTRACT]),
    storedValue(task.contract)?.actorType.value === 'ai' ? ACCOUNT : '',
    whole('Adopted candidate', documents[CANDIDATE]),
    listed('Open obstructions', verdict?.obstructions.map(obstructionLine) ?? []),
    whole('Further context', extraContext),
    assignment ? `## Assignment\n\n${assignment}` : '',
  ]
    .filter(Boolean)
    .join('\n\n');
}
