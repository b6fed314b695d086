// Documents that inform a Brain or a later stage. No gate reads a file of these names, so they clear nothing.

import { PLAN } from '../../../formats/task/file-names.ts';
import type {
  BoundContext,
  Classification,
  Evaluation,
  Observation,
  ReviewFindings,
} from '../../../generated/document.ts';
import type { Line } from '../../../report/document.ts';
import { fact, own } from '../../../report/spans.ts';
import { caveat, guarded, notes, path, prose, said, section } from '../blocks.ts';
import type { DocumentKind, Draft } from '../kind.ts';

export const REQUEST: string[] = ['pbi-input.md', PLAN];

const SEVERITIES = ['critical', 'major', 'minor'];
const NO_APPROVAL = "This is a Maid's account, for a Brain to weigh. It approves nothing.";

function about(place: string, text: string): Line {
  return [...path(place), own(': '), ...said(text)];
}

export const classify: DocumentKind<Classification> = {
  phase: 'classify',
  role: 'Context Binder',
  file: 'classification.md',
  reads: REQUEST,
  brief: 'Propose the mode of this task, with your reasons and the files that the change would touch.',
  generate: ({ mode, reasons, files }): Draft => ({
    title: 'Classification',
    blocks: [
      { type: 'paragraph', line: [own('Proposed mode: '), fact('id', mode, 'code')] },
      caveat('It takes effect once the plan declares it.'),
      ...section('Reasons', notes(reasons)),
      ...section('Expected files', files.map(path)),
    ],
  }),
};

export const bindContext: DocumentKind<BoundContext> = {
  phase: 'classify',
  role: 'Context Binder',
  file: 'context.md',
  reads: REQUEST,
  brief:
    'Your finding is which sources the work may rely on (`allowed`), which it may only consult (`consult_only`), and ' +
    'which it must not read because they are outdated or misleading (`excluded`). Give a reason for each.',
  generate({ allowed, excluded }): Draft {
    const lines = (sources: BoundContext['excluded']): Line[] => sources.map(({ ref, reason }) => about(ref, reason));
    return {
      title: 'Context',
      blocks: [
        ...section('Rely on', lines(allowed.filter(({ reliance }) => reliance === 'allowed')), 'None.'),
        ...section('Consult only', lines(allowed.filter(({ reliance }) => reliance === 'consult_only')), 'None.'),
        ...section('Excluded', lines(excluded), 'None.'),
      ],
    };
  },
};

function findingLine({ severity, path: file, line, text }: ReviewFindings['findings'][number]): Line {
  const place = file ? [own(', '), ...path(line ? `${file}:${line}` : file)] : [];
  return [own(severity, 'strong'), ...place, own(': '), ...said(text)];
}

export const review: DocumentKind<ReviewFindings> = {
  phase: 'review',
  role: 'Evaluator',
  file: 'findings.md',
  reads: [],
  brief: 'Review the change. Report findings, and give no verdict.',
  generate({ summary, findings }): Draft {
    const worstFirst = findings.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
    return {
      title: 'Review findings',
      blocks: [
        caveat(NO_APPROVAL),
        ...prose('Summary', summary),
        ...section('Findings', worstFirst.map(findingLine), 'None.'),
      ],
    };
  },
};

export const observe: DocumentKind<Observation> = {
  phase: 'verify',
  role: 'Observer',
  file: 'observation.md',
  reads: [],
  brief: 'Record what changed in each file, what the tests gave, and what else the change affects. Judge nothing.',
  generate: ({ changes, tests, impact }): Draft => ({
    title: 'Observation',
    blocks: [
      caveat(NO_APPROVAL),
      ...section(
        'Changes',
        changes.map((change) => about(change.path, change.text)),
        'None.',
      ),
      ...section('Tests', notes(tests), 'None were run.'),
      ...section('Impact', notes(impact), 'None was seen.'),
    ],
  }),
};

export const evaluate: DocumentKind<Evaluation> = {
  phase: 'review',
  role: 'Evaluator',
  file: 'evaluation.md',
  reads: ['observation.md'],
  brief:
    'Hold the change against each clause of the transition contract, above all those in prose, which no gate can ' +
    'check. Your findings are the breaches, and the required evidence or authority that is missing.',
  generate({ breaches, missing_warrant: missing }): Draft {
    const lines = breaches.map(({ field, text }) => guarded('Clause', `${field}: ${text}`));
    return {
      title: 'Evaluation',
      blocks: [
        caveat(NO_APPROVAL),
        ...section('Breaches', lines, 'None was seen.'),
        ...section('Missing warrant', notes(missing), 'None was seen.'),
      ],
    };
  },
};
