// What the policy must hold for a witness to be of use, and what in it needs one.
import { MODES } from '../../core/model/mode.ts';
import { originOf, POLICY_PATH, type Policy, writtenTestPaths } from '../../core/model/policy.ts';
import { reportOf } from '../../core/model/step.ts';
import { requiredProfile } from '../../core/proofs/run-state.ts';
import { pathMatcher } from '../../core/text/paths.ts';
import { type DoctorFinding, note, problem } from './finding.ts';

export const ADD_WITNESS = 'Run `warrant init --witness`';
/** The values of gates that only a witness can meet. */
const NEED_WITNESS: Record<string, unknown[]> = {
  proof: [true],
  coverage: [true],
  acceptance: ['witnessed', 'proven'],
};

interface WitnessDemand {
  words: string;
  isOfCoverage: boolean;
  place: { path: string; line?: number };
}

export function placeOf(policy: Policy, ...field: string[]): WitnessDemand['place'] {
  const { path = POLICY_PATH, line } = originOf(policy, field) ?? {};
  return { path, line };
}

/** Only what the policy's own file says: a preset's values are meant for those who have a witness. */
function demands(policy: Policy): WitnessDemand[] {
  const ofGates = MODES.flatMap((mode) =>
    Object.entries(policy.modes[mode].gates)
      .filter(
        ([gate, value]) => NEED_WITNESS[gate]?.includes(value) && originOf(policy, ['modes', mode, 'gates', gate]),
      )
      .map(([gate, value]) => ({
        words: `\`${gate}: ${value}\` in ${mode}`,
        isOfCoverage: gate === 'coverage',
        place: placeOf(policy, 'modes', mode, 'gates', gate),
      })),
  );
  const least = { words: '`min_diff_coverage`', isOfCoverage: true, place: placeOf(policy, 'min_diff_coverage') };
  return policy.min_diff_coverage === null ? ofGates : [...ofGates, least];
}

function profileFindings(policy: Policy): DoctorFinding[] {
  const profile = requiredProfile(policy);
  if (profile.kind !== 'named') {
    const [cause, fix] =
      profile.kind === 'none'
        ? ['The policy has no verification profile', `${ADD_WITNESS}, or add \`verification_profiles\`.`]
        : ['No verification profile is named `default`', 'Give that name to the one that the witness is to run.'];
    const details = { ...placeOf(policy, 'witness'), cause: `${cause}, so the witness has nothing to run.`, fix };
    return [problem('witness_profile', details)];
  }
  const place = placeOf(policy, 'verification_profiles', profile.name);
  const lacking = (report: typeof note, code: string, what: string, fix: string): DoctorFinding =>
    report(code, { ...place, cause: `No step of the profile \`${profile.name}\` has ${what}.`, fix });
  const { steps } = profile;
  if (!steps.some(reportOf)) {
    const fix = 'Have the tests write a report, and give its path as `report`.';
    return [lacking(problem, 'witness_profile', 'a `report`, so the witness sees no test', fix)];
  }
  const hints: [boolean, string, string][] = [
    [
      steps.some(({ setup }) => setup),
      '`setup: true`, and the witness starts from a fresh checkout',
      'If the tests need packages or a build, add such a step before them.',
    ],
    [
      steps.some(({ only }) => only),
      '`only`, so the witness runs the whole suite up to three times',
      'If your runner can run single files, add `only`: the command with `{files}` in it.',
    ],
  ];
  const uncoverable = steps.some(({ coverage }) => coverage) ? [] : demands(policy).filter((each) => each.isOfCoverage);
  return [
    ...uncoverable.map(({ words, place }) =>
      problem('coverage_missing', {
        ...place,
        cause: `${words} needs a coverage report, and no step of the profile \`${profile.name}\` has one.`,
        fix: "Have the tests write LCOV, Cobertura or Go's profile, and give its path as `coverage`.",
      }),
    ),
    ...hints.flatMap(([isMet, what, fix]) => (isMet ? [] : lacking(note, 'witness_hint', what, fix))),
  ];
}

function unmatchedTestPaths(policy: Policy, tracked: string[]): DoctorFinding[] {
  if (tracked.some(pathMatcher(policy.test_paths))) return [];
  const isOwn = writtenTestPaths(policy) !== undefined;
  return [
    (isOwn ? problem : note)('no_test_files', {
      ...placeOf(policy, isOwn ? 'test_paths' : 'witness'),
      cause: `${isOwn ? '' : 'The default of '}\`test_paths\` matches no tracked file, so no change would be seen to have a test.`,
      fix: "List your tests, fixtures and test settings under `test_paths`, from the repository's root.",
    }),
  ];
}

export function witnessPolicyFindings(policy: Policy, tracked: string[]): DoctorFinding[] {
  if (policy.witness) return [...profileFindings(policy), ...unmatchedTestPaths(policy, tracked)];
  return demands(policy).map(({ words, place }) =>
    problem('witness_missing', {
      ...place,
      cause: `${words} needs a witness, and the policy names none.`,
      fix: `${ADD_WITNESS}, or remove it.`,
    }),
  );
}
