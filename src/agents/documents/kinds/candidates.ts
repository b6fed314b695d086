import { joinPath } from '../../../core/model/files.ts';
import { orThrow, type Parsed, type Problem, refused } from '../../../core/model/problem.ts';
import { validated } from '../../../core/text/data-file.ts';
import { parseJson } from '../../../core/text/json.ts';
import { listOf, sameName } from '../../../core/text/words.ts';
import { CANDIDATE } from '../../../formats/task/file-names.ts';
import type { Candidate, CandidateSet, Selection } from '../../../generated/document.ts';
import { validate } from '../../../generated/document.validate.js';
import type { ReportBlock } from '../../../report/document.ts';
import { fact, own } from '../../../report/spans.ts';
import { guarded, notes, path, section, steps } from '../blocks.ts';
import type { DocumentContext, DocumentKind, Draft } from '../kind.ts';
import { REQUEST } from './reports.ts';

const OFFERS = 'candidates.md';
const OFFERS_DATA = 'candidates.json';

/** These hold the candidates that were not adopted, so an Executor's checkout should be without them. */
export const CANDIDATE_OFFERS: string[] = [OFFERS, OFFERS_DATA];

function candidateBlocks({ id, summary, steps: all, files, trade_offs: tradeOffs }: Candidate): ReportBlock[] {
  const parts = [
    ...section('Steps', steps(all)),
    ...section('Expected files', files.map(path)),
    ...section('Trade-offs', notes(tradeOffs)),
  ];
  return [
    { type: 'heading', level: 1, line: [own('Candidate '), fact('id', id, 'code')] },
    { type: 'paragraph', line: guarded('Summary', summary) },
    ...parts.map((block): ReportBlock => (block.type === 'heading' ? { ...block, level: 2 } : block)),
  ];
}

export const design: DocumentKind<CandidateSet> = {
  phase: 'plan',
  role: 'Transition Designer',
  file: OFFERS,
  answerFile: OFFERS_DATA,
  reads: [...REQUEST, 'context.md'],
  brief:
    'Offer two or more really different ways to reach the goal within the scope and the contract. Make each complete ' +
    'in itself, since the Executor will see only one. Do not choose.',
  problems({ candidates }): Problem[] {
    const repeated = candidates.find(({ id }, at) => candidates.findIndex((each) => sameName(each.id, id)) < at);
    return repeated
      ? [{ cause: `Two candidates have the id ${repeated.id}.`, fix: 'Give each an id of its own.' }]
      : [];
  },
  generate: ({ candidates }): Draft => ({ title: 'Candidates', blocks: candidates.flatMap(candidateBlocks) }),
};

function offered({ task, documents = {} }: DocumentContext): Parsed<Candidate[]> {
  const file = joinPath(task.path, OFFERS_DATA);
  const none = refused({ path: file, cause: 'No candidates are on offer.', fix: 'Run the `design` intent first.' });
  const text = documents[OFFERS_DATA];
  const answer = text === undefined ? none : validated(file, parseJson(file, text), validate);
  if (!answer.ok) return answer;
  const candidates = answer.value.data.design?.candidates;
  return candidates ? { ok: true, value: candidates } : none;
}

function adoptedOf({ adopted }: Selection, context: DocumentContext): Parsed<Candidate> {
  const candidates = orThrow(offered(context));
  const value = candidates.find(({ id }) => sameName(id, adopted));
  const ids = candidates.map(({ id }) => id);
  return value
    ? { ok: true, value }
    : refused({ cause: `No candidate has the id \`${adopted}\`.`, fix: `Adopt ${listOf(ids, 10, 'or')}.` });
}

export const select: DocumentKind<Selection> = {
  phase: 'plan',
  role: 'Decision Support',
  file: CANDIDATE,
  reads: [OFFERS_DATA],
  brief:
    'Adopt one of the candidates as it stands, with the reasons for it and against it. The Executor will read your ' +
    'reasons, so do not describe the other candidates in them.',
  blockers(context): Problem[] {
    const candidates = offered(context);
    return candidates.ok ? [] : candidates.problems;
  },
  problems(body, context): Problem[] {
    const adopted = adoptedOf(body, context);
    return adopted.ok ? [] : adopted.problems;
  },
  generate: (body, context): Draft => ({
    title: 'Adopted candidate',
    blocks: [
      ...candidateBlocks(orThrow(adoptedOf(body, context))),
      ...section('Reasons for', notes(body.reasons_for)),
      ...section('Reasons against', notes(body.reasons_against)),
    ],
  }),
};
