import type { Problem } from '../../core/model/problem.ts';

/** A `problem` leaves the gate useless or stuck. A `note` is worth knowing, and leaves the exit status alone. */
export interface DoctorFinding extends Problem {
  code: string;
  severity: 'problem' | 'note';
}

export interface Unchecked {
  what: string;
  because: string;
}

/** What `warrant doctor --format json` prints. */
export interface Diagnosis {
  schema_version: 1;
  findings: DoctorFinding[];
  checked: string[];
  not_checked: Unchecked[];
}

export function problem(code: string, details: Problem): DoctorFinding {
  return { code, severity: 'problem', ...details };
}

export function note(code: string, details: Problem): DoctorFinding {
  return { code, severity: 'note', ...details };
}

export function hasProblems({ findings }: Diagnosis): boolean {
  return findings.some(({ severity }) => severity === 'problem');
}
