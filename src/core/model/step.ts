import type { VerificationStep } from '../../generated/policy.ts';

/** The glob of the step's test reports, under either of its names. */
export function reportOf({ report, junit }: Pick<VerificationStep, 'report' | 'junit'>): string | undefined {
  return report ?? junit;
}
