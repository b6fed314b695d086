import { MODES, type Mode } from '../../core/model/mode.ts';
import { originOf, POLICY_PATH, type Policy } from '../../core/model/policy.ts';
import { isOwnResult } from '../../core/model/pull.ts';
import { withoutIgnored } from '../../core/proofs/checks.ts';
import { listOf, unique } from '../../core/text/words.ts';
import { ciWorkflows, type Workflow } from '../setup/workflows.ts';
import { ACTIONS, type SeenResult } from './checks.ts';
import { type DoctorFinding, note } from './finding.ts';

/** The modes in which no check counts, and those in which only the named ones do. */
function laxModes({ modes, checks: named }: Policy): { none: Mode[]; onlyNamed: Mode[] } {
  const where = (values: unknown[]): Mode[] => MODES.filter((mode) => values.includes(modes[mode].gates.checks));
  // With no name to go by, `true` looks at every check.
  return { none: where([false, 'note']), onlyNamed: where(named.length > 0 ? ['if_named', true] : ['if_named']) };
}

export function mayLeaveCiUncounted(policy: Policy): boolean {
  return Object.values(laxModes(policy)).flat().length > 0;
}

/** A note, since a team may mean it, and the branch's own rules may require these checks. */
export function uncountedCi(policy: Policy, workflows: Workflow[], seen: SeenResult[]): DoctorFinding[] {
  const jobs = ciWorkflows(workflows).flatMap((workflow) => workflow.jobs.map(({ name }) => name));
  const others = seen.filter(({ app }) => app !== ACTIONS).map(({ name }) => name);
  const all = unique([...jobs, ...others]).filter((name) => !isOwnResult(name));
  const ci = withoutIgnored(
    all.map((name) => ({ name })),
    policy,
  ).map(({ name }) => name);
  const unnamed = ci.filter((name) => !policy.checks.some((check) => check.name === name));
  const { none, onlyNamed } = laxModes(policy);
  const [names, modes] = [none.length > 0 ? ci : unnamed, unnamed.length > 0 ? [...none, ...onlyNamed] : none];
  if (names.length === 0 || modes.length === 0) return [];
  const inModes = listOf(
    MODES.filter((mode) => modes.includes(mode)),
    MODES.length,
  );
  const quoted = names.map((name) => `\`${name}\``);
  const hasOwnValue = modes.some((mode) => originOf(policy, ['modes', mode, 'gates', 'checks']));
  return [
    note('ci_not_counted', {
      path: POLICY_PATH,
      cause: `In ${inModes}, a pull request can pass while ${listOf(quoted, 6, 'or')} is red.`,
      fix:
        policy.checks.length > 0 || hasOwnValue
          ? 'Set `gates: { checks: all }` for each of these modes under `modes`.'
          : 'Add `checks: all`.',
    }),
  ];
}
