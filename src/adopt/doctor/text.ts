import { printable } from '../../core/text/printable.ts';
import { count, listOf, unique } from '../../core/text/words.ts';
import type { Diagnosis, DoctorFinding } from './finding.ts';

function findingLines({ code, severity, path, line, cause, fix }: DoctorFinding): string[] {
  const place = path ? `  ${path}${line ? `:${line}` : ''}` : '';
  return [`${severity === 'problem' ? '✗' : '·'} ${code}${place}`, `  ${cause}`, `  Fix: ${fix}`, ''];
}

export function diagnosisText({ findings, checked, not_checked: unchecked }: Diagnosis): string {
  const problems = findings.filter(({ severity }) => severity === 'problem').length;
  const gaps = unique(unchecked.map(({ because }) => because)).flatMap((because) => [
    `Not checked, since ${because}:`,
    ...unchecked.filter((each) => each.because === because).map(({ what }) => `  - ${what}`),
  ]);
  const found =
    problems === 0
      ? `No problem was found${gaps.length > 0 ? ' in what could be checked' : ''}`
      : count(problems, 'problem');
  const notes = findings.length > problems ? `; ${count(findings.length - problems, 'note')}` : '';
  return [
    ...findings.flatMap(findingLines),
    `Checked: ${listOf(checked, checked.length)}.`,
    ...gaps,
    '',
    `${found}${notes}.`,
  ]
    .map(printable)
    .join('\n');
}
