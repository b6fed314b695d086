import picomatch from 'picomatch';
import { isAncestor } from '../git/commits.ts';
import { DEFAULT_BRANCH, iso, sameName, type World } from './model.ts';
import { fullName, tipOf } from './refs.ts';
import { checkState, latestResults, statusState } from './results.ts';

export type Requirement = { context: string; integration_id?: number | null };

const ADMIN_ROLE = 5;

export function addRuleset(world: World, fields: object): any {
  const id = world.nextId();
  const times = { created_at: iso(world.now()), updated_at: iso(world.now()) };
  const source = { source_type: 'Repository', source: fullName(world.repo) };
  const ruleset = { id, node_id: `RRS_${id}`, target: 'branch', rules: [], ...source, ...times, ...fields };
  world.rulesets.push(ruleset);
  return ruleset;
}

function addRules(world: World, name: string, branch: string, required: (string | Requirement)[]): void {
  const parameters = {
    required_status_checks: required.map((entry) => (typeof entry === 'string' ? { context: entry } : entry)),
    strict_required_status_checks_policy: false,
  };
  addRuleset(world, {
    name,
    enforcement: 'active',
    bypass_actors: [{ actor_type: 'RepositoryRole', actor_id: ADMIN_ROLE, bypass_mode: 'always' }],
    conditions: { ref_name: { include: [branch], exclude: [] } },
    rules: [required.length > 0 ? { type: 'required_status_checks', parameters } : { type: 'deletion' }],
  });
}

/** Replaces every ruleset with one that requires these results on the default branch. */
export function requireResults(world: World, required: (string | Requirement)[]): void {
  world.rulesets.length = 0;
  if (required.length > 0) addRules(world, 'Protect main', '~DEFAULT_BRANCH', required);
}

export function protectBranch(world: World, branch: string, required: string[]): void {
  addRules(world, `Protect ${branch}`, `refs/heads/${branch}`, required);
}

export function rulesFor(world: World, branch: string): any[] {
  const matches = (pattern: string) =>
    pattern === '~ALL' ||
    (pattern === '~DEFAULT_BRANCH' ? branch === DEFAULT_BRANCH : picomatch.isMatch(`refs/heads/${branch}`, pattern));
  return world.rulesets
    .filter(({ enforcement, target }) => enforcement === 'active' && target === 'branch')
    .filter(
      ({ conditions }) => conditions?.ref_name?.include?.some(matches) && !conditions.ref_name.exclude?.some(matches),
    )
    .flatMap(({ id, source, source_type, rules }) =>
      rules.map((rule: object) => ({
        ...rule,
        ruleset_id: id,
        ruleset_source: source,
        ruleset_source_type: source_type,
      })),
    );
}

export const isProtected = (world: World, branch: string) =>
  world.protections.has(branch) || rulesFor(world, branch).length > 0;

/** A rule that only forbids deleting or force-pushing lets a plain push through. */
export function refusesPushes(world: World, branch: string): boolean {
  const classic = world.protections.get(branch);
  return (
    Boolean(classic?.required_status_checks || classic?.required_pull_request_reviews || classic?.restrictions) ||
    rulesFor(world, branch).some(({ type }) => !['deletion', 'non_fast_forward'].includes(type))
  );
}

export function bindsAdmins(world: World, branch: string): boolean {
  const applying = world.rulesets.filter(({ id }) => rulesFor(world, branch).some((rule) => rule.ruleset_id === id));
  const isAdmins = (actor: any) => actor.actor_type === 'RepositoryRole' && actor.actor_id === ADMIN_ROLE;
  return (
    Boolean(world.protections.get(branch)?.enforce_admins?.enabled) ||
    applying.some(({ bypass_actors }) => !bypass_actors?.some(isAdmins))
  );
}

/** The first rule of `branch` that keeps `sha` out, in GitHub's words. */
export function unmetRequirement(world: World, branch: string, sha: string): string | undefined {
  const rules = rulesFor(world, branch).filter((rule) => rule.type === 'required_status_checks');
  const classic = world.protections.get(branch)?.required_status_checks;
  const required: Requirement[] = [
    ...rules.flatMap((rule) => rule.parameters.required_status_checks),
    ...(classic?.checks ?? []).map((check: any) => ({ context: check.context, integration_id: check.app_id })),
  ];
  const { statuses, checkRuns } = latestResults(world, sha);
  for (const { context, integration_id: pinned } of required) {
    const counts = (name: string, appId?: number) =>
      sameName(name, context) && (!pinned || pinned < 0 || pinned === appId);
    const states = [
      ...statuses.filter((status) => counts(status.context, status.app?.id)).map(statusState),
      ...checkRuns.filter((run) => counts(run.name, run.suite.app.id)).map(checkState),
    ];
    if (states.length === 0) return `Required status check "${context}" is expected.`;
    if (states.includes('failure')) return `Required status check "${context}" is failing.`;
    if (states.includes('pending')) return `Required status check "${context}" is in progress.`;
  }
  const strict = classic?.strict || rules.some((rule) => rule.parameters.strict_required_status_checks_policy);
  const behind = strict && !isAncestor(world.store, tipOf(world.repo, branch) as string, sha);
  return behind ? 'The head branch is not up to date with the base branch.' : undefined;
}
