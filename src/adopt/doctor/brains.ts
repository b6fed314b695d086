import { canSign, isMaid } from '../../core/approvals/people.ts';
import { loginKey } from '../../core/model/login.ts';
import { MODES } from '../../core/model/mode.ts';
import { originOf, POLICY_PATH, type Policy } from '../../core/model/policy.ts';
import { asList } from '../../core/model/rule.ts';
import { count, listOf, unique } from '../../core/text/words.ts';
import type { GitHub } from '../../sources/github/client.ts';
import { onRefusal } from '../../sources/github/errors.ts';
import { allPages } from '../../sources/github/paging.ts';
import { type DoctorFinding, note, problem } from './finding.ts';

/** The logins behind each role and team; null where they cannot be read. */
export type Groups = Map<string, string[] | null>;

interface Person {
  login: string;
  permissions?: Record<string, boolean>;
}

const PERMISSION_OF: Record<string, string> = {
  'role:write': 'push',
  'role:maintain': 'maintain',
  'role:admin': 'admin',
};

function allNames({ brains, floors, rules }: Policy): string[] {
  return unique([
    ...brains,
    ...floors.flatMap((floor) => floor.brains ?? []),
    ...rules.flatMap(({ then }) => asList(then.brains)),
  ]);
}

function teamsOf(policy: Policy): string[] {
  return allNames(policy).filter((name) => name.includes('/'));
}

export function groupsOf(policy: Policy): string[] {
  return allNames(policy).filter((name) => name.includes('/') || name.startsWith('role:'));
}

export async function readGroups(github: GitHub, policy: Policy): Promise<Groups> {
  const people = (path: string): Promise<Person[] | null> =>
    allPages<Person>(github, path).catch(onRefusal([403, 404], null));
  const names = groupsOf(policy);
  const collaborators = names.some((name) => name.startsWith('role:')) ? await people('~/collaborators') : null;
  const groups = names.map(async (name): Promise<[string, string[] | null]> => {
    const [organization, team] = name.slice(1).split('/');
    const members = team
      ? await people(`/orgs/${organization}/teams/${team}/members`)
      : collaborators?.filter(({ permissions }) => permissions?.[PERMISSION_OF[name] ?? '']);
    return [name, members?.map(({ login }) => login) ?? null];
  });
  return new Map(await Promise.all(groups));
}

/** null when some group is unknown. */
function loginsOf(names: string[], policy: Policy, groups: Groups): string[] | null {
  const lists = names.map((name) => (groupsOf(policy).includes(name) ? groups.get(name) : [name]));
  if (!lists.every((list) => Array.isArray(list))) return null;
  return unique(lists.flat().map(loginKey)).filter((login) => !isMaid({ policy }, login) && canSign(policy, login));
}

function tooFewForModes(policy: Policy, brains: string[]): DoctorFinding[] {
  const needing = (least: number): string[] => MODES.filter((mode) => policy.modes[mode].approvals >= least);
  const finding = (modes: string[], whose: string, fix: string): DoctorFinding[] => {
    if (modes.length === 0) return [];
    const have = `${count(brains.length, 'Brain')} can approve${brains.length > 0 ? ` (${listOf(brains)})` : ''}`;
    const cause = `${have}, too few for ${whose} in ${modes.length === MODES.length ? 'any mode' : listOf(modes, 5, 'or')}.`;
    // No change becomes critical by its size alone.
    const rare = modes.join() === 'critical' && whose !== 'a pull request';
    return [(rare ? note : problem)('too_few_brains', { path: POLICY_PATH, cause, fix })];
  };
  const forAnybody = needing(brains.length + 1);
  const forTheirOwn =
    policy.self_approval || brains.length === 0
      ? []
      : needing(brains.length).filter((mode) => !forAnybody.includes(mode));
  return [
    ...finding(
      forAnybody,
      'a pull request',
      `Add people to \`brains\`, or lower \`modes.${forAnybody[0]}.approvals\`.`,
    ),
    ...finding(forTheirOwn, "a Brain's own pull request", 'Add a Brain, or set `self_approval: true`.'),
  ];
}

/** A rule makes nobody a Brain, so its people must be among `brains` or a floor's. */
function tooFewForRules(policy: Policy, groups: Groups): DoctorFinding[] {
  const able = loginsOf([...policy.brains, ...policy.floors.flatMap(({ brains }) => brains ?? [])], policy, groups);
  return policy.rules.flatMap(({ name, then: { approvals = 0, brains } }, index) => {
    const finding = (cause: string, fix: string): DoctorFinding => {
      const { path = POLICY_PATH, line } = originOf(policy, ['rules', index]) ?? {};
      return problem('too_few_brains', { path, line, cause: `The rule \`${name}\` needs ${cause}.`, fix });
    };
    const named = brains && loginsOf(asList(brains), policy, groups)?.filter((login) => able?.includes(login) ?? true);
    if (named?.length === 0) {
      const cause = `${listOf(asList(brains), 5, 'or')}, where nobody is a Brain who can approve`;
      return finding(cause, "Add one of them to the policy's `brains`, or correct the rule.");
    }
    if (!able || able.length >= approvals) return [];
    const cause = `${count(approvals, 'approval')}, and ${count(able.length, 'Brain')} can approve`;
    return finding(cause, "Add people to `brains`, or lower the rule's `approvals`.");
  });
}

export function tooFewBrains(policy: Policy, groups: Groups): DoctorFinding[] {
  const brains = loginsOf(policy.brains, policy, groups);
  const emptyFloors = policy.floors.filter(
    (floor) => floor.brains && loginsOf(floor.brains, policy, groups)?.length === 0,
  );
  return [
    ...(brains ? tooFewForModes(policy, brains) : []),
    ...tooFewForRules(policy, groups),
    ...emptyFloors.map(({ paths, brains: names = [] }) =>
      problem('too_few_brains', {
        path: POLICY_PATH,
        cause: `A change to ${listOf(paths)} needs ${listOf(names, 5, 'or')}, where nobody can approve.`,
        fix: "Add somebody there, or correct that floor's `brains`.",
      }),
    ),
  ];
}

export function teamsHiddenFromWorkflow(policy: Policy): DoctorFinding[] {
  const teams = teamsOf(policy);
  if (teams.length === 0) return [];
  const cause = `A workflow's own token cannot read ${listOf(teams)}, so no member's approval would count.`;
  const fix = 'Name logins instead, give the Action a `github-token` with Members: read, or run the App.';
  return [problem('team_unreadable', { path: POLICY_PATH, cause, fix })];
}

export function teamsNotFound(policy: Policy, groups: Groups): DoctorFinding[] {
  return teamsOf(policy)
    .filter((team) => groups.get(team) === null)
    .map((team) =>
      problem('team_unreadable', {
        path: POLICY_PATH,
        cause: `The team ${team} does not exist, or this token cannot see it.`,
        fix: 'Correct its name, or give the token the organization permission Members: read.',
      }),
    );
}
