// Whether `init` sets up the witness, and what it says where it does not.
import { POLICY_PATH, type Policy } from '../../core/model/policy.ts';
import { WarrantError } from '../../core/model/problem.ts';
import { reportOf } from '../../core/model/step.ts';
import { TEST_PATHS, TEST_SETTINGS } from '../../core/model/test-files.ts';
import { requiredProfile } from '../../core/proofs/run-state.ts';
import { pathMatcher } from '../../core/text/paths.ts';
import type { VerificationStep } from '../../generated/policy.ts';
import { stepsOf, type TestSetup } from './runners/runner.ts';

export interface WitnessChoice {
  wanted: boolean;
  /** For the list of what was found. */
  summary: string;
  warnings: string[];
}

export interface WitnessQuestion {
  /** The option, if it was given. */
  witness?: boolean;
  /** The App publishes the result, so a workflow is written only on request. */
  app?: number | true;
  /** null where `init` makes a new one. */
  existing: Policy | null;
  keepsRecordsAsFiles: boolean;
  tests: TestSetup | null;
  paths: readonly string[];
}

const ADD_IT = '`warrant init --witness`';

/** The steps that a witness would run. A policy's own profile is never replaced. */
function stepsToRun({ existing, tests }: WitnessQuestion): readonly VerificationStep[] {
  const profile = existing && requiredProfile(existing);
  if (profile && profile.kind !== 'none') return profile.kind === 'named' ? profile.steps : [];
  return tests ? stepsOf(tests) : [];
}

function howToGetReport({ existing, tests }: WitnessQuestion): string {
  if (existing && requiredProfile(existing).kind === 'ambiguous') return 'Name one of the profiles `default`.';
  if (tests?.test.report)
    return `For ${tests.runner}, delete \`verification_profiles\` from the policy, and ${ADD_IT} writes one that has.`;
  if (!tests) return `Add a profile whose step has a \`report\` to the policy, then run ${ADD_IT}.`;
  return `${tests.advice} Then run ${ADD_IT}; it writes a new profile only where the policy has none.`;
}

function setupWarnings(steps: readonly VerificationStep[], { tests }: WitnessQuestion): string[] {
  if (!tests?.install || steps.some(({ setup }) => setup)) return [];
  return [
    `The policy's profile has no \`setup\` step, and the witness starts from a fresh checkout. Unless a step installs what the tests need, delete \`verification_profiles\` and run ${ADD_IT} again: it writes a profile for ${tests.runner}.`,
  ];
}

/** A step that reports no test fails, so without tests a witness would be red on every pull request. */
function hasTestFiles({ paths }: WitnessQuestion): boolean {
  const [isTest, isSetting] = [pathMatcher(TEST_PATHS), pathMatcher(TEST_SETTINGS)];
  return paths.some((path) => isTest(path) && !isSetting(path));
}

export function chooseWitness(question: WitnessQuestion): WitnessChoice {
  const { witness, existing, keepsRecordsAsFiles } = question;
  const steps = stepsToRun(question);
  const hasReport = steps.some(reportOf);
  const without = (summary: string): WitnessChoice => ({ wanted: false, summary, warnings: [] });
  if (witness === false) return without(existing?.witness ? 'the policy names one, which stays' : 'none, as you asked');
  if (witness && !hasReport) {
    const cause = 'A witness needs a test step that writes a report, and there is none.';
    throw new WarrantError({ path: POLICY_PATH, cause, fix: howToGetReport(question) });
  }
  const summary = "CI will show which of a change's tests fail without it";
  if (witness) return { wanted: true, summary, warnings: setupWarnings(steps, question) };
  if (existing?.witness) return { wanted: true, summary: existing.witness.workflow, warnings: [] };
  if (question.app) return without('none, since it takes a workflow; `warrant init --app --witness` adds one');
  if (!hasReport) return without(`none, since no test step has a report. ${howToGetReport(question)}`);
  if (existing) return without(`none; ${ADD_IT} adds one to this policy`);
  if (keepsRecordsAsFiles) return without(`none, since the preset full keeps evidence in files; ${ADD_IT} adds one`);
  if (!hasTestFiles(question)) return without(`none, since no test file was found; ${ADD_IT} adds one`);
  return { wanted: true, summary, warnings: [] };
}
