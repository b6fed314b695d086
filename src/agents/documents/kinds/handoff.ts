import type { Problem } from '../../../core/model/problem.ts';
import { criterionKey, storedValue, type Task } from '../../../core/model/task.ts';
import { listOf, sameName, shorten } from '../../../core/text/words.ts';
import { HANDOFF, PLAN } from '../../../formats/task/file-names.ts';
import type { HandoffDocument } from '../../../generated/document.ts';
import type { ReportBlock } from '../../../report/document.ts';
import { fact, own } from '../../../report/spans.ts';
import { guarded, heading, notes, said, section } from '../blocks.ts';
import type { DocumentContext, DocumentKind, Draft } from '../kind.ts';
import { readBack } from '../read-back.ts';

const OWN_SECTIONS = ['Results', 'Known issues', 'Follow-ups'];

/** The only headings that a Maid may add are those that the contract asks for. */
function furtherTitles(task: Task): string[] {
  const fields = storedValue(task.contract)?.requiredFields ?? [];
  return fields.map(({ text }) => text).filter((title) => !OWN_SECTIONS.some((each) => sameName(each, title)));
}

function problems({ results, sections = [] }: HandoffDocument, { task }: DocumentContext): Problem[] {
  const given = results.map(({ id }) => criterionKey(id));
  const known = task.criteria.map(({ id }) => criterionKey(id));
  const faults: [string, string[]][] = [
    ['has nothing for', known.filter((key) => !given.includes(key))],
    ['has an id that the plan lacks:', given.filter((key) => !known.includes(key))],
    ['repeats', given.filter((key, index) => given.indexOf(key) < index)],
  ];
  const fix = 'Give each criterion of the task one result; NOT RUN will do.';
  const stray = sections.filter(({ title }) => !furtherTitles(task).some((each) => sameName(each, title)));
  return [
    ...faults.flatMap(([fault, ids]) => (ids.length ? [{ cause: `\`results\` ${fault} ${listOf(ids)}.`, fix }] : [])),
    ...stray.map(({ title }) => ({
      cause: `The contract asks for no further section "${shorten(title, 80)}".`,
      fix: 'Take it out of `sections`.',
    })),
  ];
}

function generate({ results, known_issues: issues, follow_ups: followUps, sections = [] }: HandoffDocument): Draft {
  const rows = results.map(({ id, result, evidence }) => [
    [fact('id', criterionKey(id))],
    [fact('id', result)],
    said(evidence),
  ]);
  const table: ReportBlock = { type: 'table', head: ['Criterion', 'Result', 'Evidence'], rows, whole: true };
  return {
    title: 'Handoff',
    blocks: [
      heading('Results'),
      rows.length > 0 ? table : { type: 'paragraph', line: [own('The task has no criteria.')] },
      ...section('Known issues', notes(issues), 'None.'),
      ...section('Follow-ups', notes(followUps)),
      ...sections.flatMap(({ title, text }): ReportBlock[] => [
        { type: 'heading', level: 1, line: [fact('id', title)] },
        { type: 'paragraph', line: guarded('Note', text) },
      ]),
    ],
  };
}

function misreadings(text: string, _body: HandoffDocument, { task }: DocumentContext): Problem[] {
  const { handoff: read } = readBack(task, { [PLAN]: '', [HANDOFF]: text });
  if (read.state === 'valid' && read.value.hasResults && read.value.hasKnownIssues) return [];
  const fix = 'Say what shows each result. If there are no known issues, give an empty list.';
  return [{ cause: 'The results or the known issues are only placeholders.', fix }];
}

export const handoff: DocumentKind<HandoffDocument> = {
  phase: 'handoff',
  role: 'Observer',
  file: HANDOFF,
  reads: [HANDOFF, 'findings.md', 'observation.md', 'evaluation.md'],
  brief: 'Write the handoff of this task; it replaces handoff.md. A result is PASS only if you saw what shows it.',
  problems,
  generate,
  misreadings,
};
