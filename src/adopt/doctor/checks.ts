import { POLICY_PATH, type Policy } from '../../core/model/policy.ts';
import { asList, checksOfRule } from '../../core/model/rule.ts';
import { nearest, sameName } from '../../core/text/words.ts';
import type { NamedCheck } from '../../generated/policy.ts';
import type { GitHub } from '../../sources/github/client.ts';
import { getPage, linkedQuery } from '../../sources/github/paging.ts';
import { ciWorkflows, fieldsOf, type Workflow, type WorkflowJob } from '../setup/workflows.ts';
import { type DoctorFinding, note, problem } from './finding.ts';

export interface SeenResult {
  name: string;
  /** null for a commit status, which the list gives without its app. */
  app: string | null;
  appId?: number;
}

export const ACTIONS = 'github-actions';
const RECENT_PULLS = 5;

/** A matrix adds ` (values)` to a job's name, a called workflow ` / job`, and an expression can be anything. */
function mayBeNamed({ name, fields }: WorkflowJob, wanted: string): boolean {
  if (name.includes('${{')) return wanted.startsWith(name.slice(0, name.indexOf('${{')));
  if (fields.uses) return [`${name} / `, `${name} (`].some((start) => wanted.startsWith(start));
  return fieldsOf(fields.strategy).matrix ? wanted.startsWith(`${name} (`) : wanted === name;
}

function neverRuns(cause: string, fix: string): DoctorFinding[] {
  return [problem('check_never_runs', { path: POLICY_PATH, cause, fix })];
}

function skipsSomePaths({ on }: Workflow): boolean {
  const triggers = [on.pull_request, on.pull_request_target].filter((filters) => filters !== undefined);
  return (triggers.length > 0 ? triggers : [on.push ?? {}]).every(
    (filters) => filters.paths || filters['paths-ignore'],
  );
}

/** A rule's check is needed only for some changes, as one with `paths` is. */
export function checksToExamine({ checks, rules }: Policy): NamedCheck[] {
  return [
    ...checks,
    ...rules.flatMap((rule) => checksOfRule(rule).map((check) => ({ ...check, paths: asList(rule.when.paths) }))),
  ];
}

/** The checks of GitHub Actions, which the workflow files tell about. */
export function missingJobs(checks: NamedCheck[], workflows: Workflow[]): DoctorFinding[] {
  const ci = ciWorkflows(workflows);
  return checks.filter(isOfActions).flatMap(({ name, paths }) => {
    const homes = ci.filter(({ jobs }) => jobs.some((job) => mayBeNamed(job, name)));
    if (homes.length > 0 && (paths || !homes.every(skipsSomePaths))) return [];
    if (homes[0]) {
      const cause = `The check \`${name}\` is needed for every change, but ${homes[0].path} runs only for some paths.`;
      return neverRuns(cause, "Give the check the same `paths` in the policy, or remove the workflow's filter.");
    }
    const near = nearest(
      name,
      ci.flatMap(({ jobs }) => jobs.map((job) => job.name)),
    );
    const hint =
      near === name ? ', which for this job has more after it' : near ? ` (the nearest job is \`${near}\`)` : '';
    const cause = `No job that runs on pull requests gives the check \`${name}\`, so they would wait for ever.`;
    return neverRuns(cause, `Use the name that a pull request shows${hint}, or remove it from \`checks\`.`);
  });
}

function isOfActions({ app }: NamedCheck): boolean {
  return sameName(app ?? '', ACTIONS);
}

/** What was published on the latest pull requests; null if there is no pull request. */
export async function recentResults(github: GitHub): Promise<SeenResult[] | null> {
  const { data: pulls } = await github.get<{ head: { sha: string } }[]>(`~/pulls?state=all&per_page=${RECENT_PULLS}`);
  const results = pulls.map(async ({ head: { sha } }): Promise<SeenResult[]> => {
    const [runs, statuses] = await Promise.all([
      listed<{ name: string; app: { id: number; slug: string } | null }>(
        github,
        `~/commits/${sha}/check-runs`,
        'check_runs',
      ),
      listed<{ context: string }>(github, `~/commits/${sha}/status`, 'statuses'),
    ]);
    return [
      ...runs.map(({ name, app }) => ({ name, app: app?.slug ?? null, appId: app?.id })),
      ...statuses.map(({ context }) => ({ name: context, app: null })),
    ];
  });
  return pulls.length > 0 ? (await Promise.all(results)).flat() : null;
}

async function listed<T>(github: GitHub, path: string, key: string): Promise<T[]> {
  const items: T[] = [];
  for (let page = 1; ; page += 1) {
    const reply = await getPage<Record<string, T[]>>(github, path, page);
    items.push(...(reply.data[key] ?? []));
    if (!linkedQuery(reply, 'next')) return items;
  }
}

function wasSeen({ name, app }: NamedCheck, seen: SeenResult[]): boolean {
  return seen.some((result) => result.name === name && (!app || !result.app || sameName(result.app, app)));
}

/** The checks that no workflow file accounts for, which only past pull requests tell about. */
export function unseenChecks(checks: NamedCheck[], seen: SeenResult[]): DoctorFinding[] {
  return checks
    .filter((check) => !wasSeen(check, seen))
    .flatMap(({ name, app, paths }) =>
      (paths ? note : problem)('check_never_runs', {
        path: POLICY_PATH,
        cause: `The check \`${name}\`${app ? ` from ${app}` : ''} has reported on none of the latest pull requests.`,
        fix: 'Use the name and app that a pull request shows, or remove it from `checks`.',
      }),
    );
}

/** Those of the checks that the workflow files say nothing about. */
export function outsideWorkflows(checks: NamedCheck[], workflows: Workflow[]): NamedCheck[] {
  const jobs = ciWorkflows(workflows).flatMap((workflow) => workflow.jobs);
  return checks.filter(
    (check) => !isOfActions(check) && (check.app || !jobs.some((job) => mayBeNamed(job, check.name))),
  );
}
