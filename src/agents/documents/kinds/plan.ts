import { highestMode, isAbove } from '../../../core/model/mode.ts';
import type { Problem } from '../../../core/model/problem.ts';
import { criterionKey, type ScopeEntry } from '../../../core/model/task.ts';
import { planGaps } from '../../../core/proofs/plan-parts.ts';
import { globFault } from '../../../core/text/glob.ts';
import { shorten } from '../../../core/text/words.ts';
import { PLAN } from '../../../formats/task/file-names.ts';
import { layoutNamed } from '../../../formats/task/layouts.ts';
import type { PlanDocument } from '../../../generated/document.ts';
import { fact, own } from '../../../report/spans.ts';
import { expectedMode } from '../../prompt/expected-mode.ts';
import { notes, path, prose, said, section, steps } from '../blocks.ts';
import type { DocumentContext, DocumentKind, Draft } from '../kind.ts';
import { readBack } from '../read-back.ts';
import { REQUEST } from './reports.ts';

function blockers({ task }: DocumentContext): Problem[] {
  if (layoutNamed(task.layout).writtenByWarrant) return [];
  const cause = `The \`plan\` intent writes Warrant's own ${PLAN}, and ${task.id} has the ${task.layout} layout.`;
  return [{ path: task.path, cause, fix: `Write its plan with ${task.layout}.` }];
}

function problems(
  { mode, criteria, files, do_not_touch: denied = [] }: PlanDocument,
  { task }: DocumentContext,
): Problem[] {
  const keys = criteria.map(({ id }) => criterionKey(id));
  const repeated = keys.find((key, index) => keys.indexOf(key) < index);
  const { declaredMode } = task;
  return [
    ...(declaredMode && isAbove(declaredMode, mode)
      ? [
          {
            cause: `The task declares ${declaredMode}, and only a Brain can lower that.`,
            fix: 'Keep or raise the mode.',
          },
        ]
      : []),
    ...(repeated ? [{ cause: `Two criteria have the id ${repeated}.`, fix: 'Give each an id of its own.' }] : []),
    ...[...files, ...denied].filter(globFault).map((glob) => ({
      cause: `The path \`${shorten(glob, 80)}\` ${globFault(glob)}.`,
      fix: "Write a path or a simpler glob, from the repository's root.",
    })),
  ];
}

function generate(body: PlanDocument): Draft {
  const criteria = body.criteria.map(({ id, text }) => [fact('id', id), own(': '), ...said(text)]);
  return {
    title: 'Plan',
    blocks: [
      { type: 'paragraph', line: [own('Mode: '), fact('id', body.mode)] },
      ...prose('Goal', body.goal),
      ...section('Acceptance Criteria', criteria),
      ...section('Files', body.files.map(path)),
      ...section('Do not touch', (body.do_not_touch ?? []).map(path)),
      ...section('Steps', steps(body.steps)),
      ...section('Risks', notes(body.risks)),
    ],
  };
}

function misread(what: string, given: string[], read: string[], fix: string): Problem[] {
  const at = [...given, undefined].findIndex((each, index) => each !== read[index]);
  const entry = given[at] ?? read[at];
  return entry === undefined
    ? []
    : [{ cause: `The ${what} \`${shorten(entry, 80)}\` would not be read as given.`, fix }];
}

function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

/** Where pbi-input.md has the same id, the gate takes its wording, and the plan would show a criterion that is not checked. */
function shadowed(text: string, body: PlanDocument, { task, documents }: DocumentContext): Problem[] {
  const given = new Map(body.criteria.map((each) => [criterionKey(each.id), lettersOf(each.text)]));
  const { criteria, planPath } = readBack(task, { ...documents, [PLAN]: text });
  return criteria
    .filter(
      (each) => each.path !== planPath && given.get(criterionKey(each.id))?.startsWith(lettersOf(each.text)) === false,
    )
    .map((each) => ({
      cause: `${each.id} is already "${shorten(each.text, 200)}" in ${each.path}.`,
      fix: 'Keep that wording, or give your criterion a new id.',
    }));
}

function misreadings(text: string, body: PlanDocument, context: DocumentContext): Problem[] {
  const { policy } = context;
  const read = readBack(context.task, { [PLAN]: text });
  const paths = (given: string[] = [], entries: ScopeEntry[] = []): Problem[] =>
    misread(
      'path',
      given.map((each) => each.trim()),
      entries.map(({ pattern }) => pattern),
      'Write a bare path or glob.',
    );
  const ids = ({ criteria }: Pick<PlanDocument, 'criteria'>): string[] => criteria.map(({ id }) => id);
  const mode = highestMode([context.mode, expectedMode(read, policy)]);
  const gaps = planGaps(read, ['goal', ...policy.modes[mode].plan_needs.filter((need) => need !== 'goal')]);
  return [
    ...read.planProblems,
    ...shadowed(text, body, context),
    ...misread('mode', [body.mode], [read.declaredMode ?? ''], 'State the mode in `mode` only.'),
    ...misread('criterion', ids(body), ids(read), 'State a behaviour, not a placeholder.'),
    ...paths(body.files, read.scope?.allow),
    ...paths(body.do_not_touch, read.scope?.deny),
    ...gaps.map(({ cause }) => ({ cause, fix: `In ${mode} mode, fill that in with more than a placeholder.` })),
  ];
}

export const plan: DocumentKind<PlanDocument> = {
  phase: 'plan',
  role: 'Transition Designer',
  file: PLAN,
  reads: [...REQUEST, 'classification.md', 'context.md'],
  brief:
    'Write the plan of this task; it replaces plan.md. Keep the ids and wording of criteria that the task already ' +
    'has. You may raise a declared mode, but not lower it.',
  blockers,
  problems,
  generate,
  misreadings,
};
