import { existsSync, lstatSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { LIMITS } from '../../core/model/limits.ts';
import { sameLogin } from '../../core/model/login.ts';
import { isAddress, isTeam, OWNERS_PATHS } from '../../core/model/owners.ts';
import { POLICY_PATH, type Policy } from '../../core/model/policy.ts';
import { listOf } from '../../core/text/words.ts';
import { type CodeOwners, readCodeOwners } from '../../formats/code-owners/read.ts';
import type { GitHub } from '../../sources/github/client.ts';
import { readAccounts } from '../../sources/github/code-owners.ts';
import { onRefusal } from '../../sources/github/errors.ts';
import { allPages } from '../../sources/github/paging.ts';
import { teamPath } from '../../sources/github/people.ts';
import type { Project } from '../setup/project.ts';
import { type DoctorFinding, note, problem } from './finding.ts';

interface OwnersCheckup {
  project: Project;
  policy: Policy;
  /** A client and the default branch, or why there is none. */
  remote: { github: GitHub; branch: string } | string;
  /** The gate runs with a workflow's own token. */
  onWorkflowToken: boolean;
}

type Found = Pick<DoctorFinding, 'code' | 'cause' | 'fix' | 'line'>;

const TEAMS_AT_ONCE = 20;

function ownersFileIn({ repository }: Project): CodeOwners | null {
  for (const path of OWNERS_PATHS) {
    const place = join(repository.root, path);
    const stats =
      existsSync(dirname(place)) &&
      statSync(dirname(place)).isDirectory() &&
      lstatSync(place, { throwIfNoEntry: false });
    if (!stats || stats.isDirectory()) continue;
    const bytes = stats.isFile() && stats.size <= LIMITS.ownersBytes ? readFileSync(place) : null;
    return readCodeOwners({ path, kind: stats.isFile() ? 'file' : 'link', blob: '', size: stats.size, bytes });
  }
  return null;
}

/** Each owner, with the first line that names them. */
function firstLines({ rules }: CodeOwners): Map<string, number> {
  return new Map(rules.toReversed().flatMap(({ owners, line }) => owners.map((owner) => [owner.toLowerCase(), line])));
}

async function unseenTeams(github: GitHub, teams: string[]): Promise<string[]> {
  const ifUnseen = (team: string): Promise<string[]> =>
    github.get(teamPath(team)).then(() => [], onRefusal([403, 404], [team]));
  const unseen: string[] = [];
  for (let at = 0; at < teams.length; at += TEAMS_AT_ONCE)
    unseen.push(...(await Promise.all(teams.slice(at, at + TEAMS_AT_ONCE).map(ifUnseen))).flat());
  return unseen;
}

async function unknownOwners(github: GitHub, branch: string, lines: Map<string, number>): Promise<(Found | string)[]> {
  const owners = [...lines.keys()];
  const [teams, accounts, collaborators] = await Promise.all([
    unseenTeams(github, owners.filter(isTeam)),
    readAccounts(github, `refs/heads/${branch}`, owners),
    allPages<{ login: string; permissions?: { push?: boolean } }>(github, '~/collaborators').catch(
      onRefusal([403, 404], null),
    ),
  ]);
  const found = owners.flatMap((owner): Found[] => {
    const [line, login] = [lines.get(owner), isAddress(owner) ? accounts[owner] : owner];
    if (teams.includes(owner)) {
      const cause = `The team ${owner} does not exist, or this token cannot see it.`;
      const fix = 'Correct its name, or give the token the organization permission Members: read.';
      return [{ code: 'team_unreadable', line, cause, fix }];
    }
    if (!login) {
      const cause = `No commit on ${branch} ties ${owner} to an account, so that owner cannot approve.`;
      return [{ code: 'owner_unknown', line, cause, fix: 'Name them by `@login`.' }];
    }
    const writes = collaborators?.some((each) => each.permissions?.push && sameLogin(each.login, login));
    if (isTeam(owner) || writes !== false) return [];
    const cause = `${owner} has no write access, so their approval would not count.`;
    return [{ code: 'owner_unknown', line, cause, fix: 'Give them write access, or name somebody else.' }];
  });
  return [...found, ...(collaborators ? [] : ['the token cannot list the collaborators'])];
}

/** What can leave a change waiting is a problem under `require`, and otherwise a note. */
async function fileFindings(checkup: OwnersCheckup, file: CodeOwners | null): Promise<(DoctorFinding | string)[]> {
  const { policy, remote, onWorkflowToken } = checkup;
  const isRequired = policy.code_owners === 'require';
  const missing = (what: string, fix: string): DoctorFinding[] => {
    const cause = `\`code_owners\` is \`require\`, and ${what}, so no file has an owner.`;
    return isRequired ? [problem('owners_missing', { path: file?.path ?? POLICY_PATH, cause, fix })] : [];
  };
  if (!file) return missing('there is no CODEOWNERS', `Add ${OWNERS_PATHS[0]}.`);
  const lines = firstLines(file);
  if (lines.size + file.faults.length + file.skippedLines.length === 0)
    return missing(`${file.path} names nobody`, 'Add a line such as `* @login`. Only the first CODEOWNERS is read.');
  const teams = [...lines.keys()].filter(isTeam).sort();
  const hidden: Found = {
    code: 'team_unreadable',
    cause: `A workflow's own token cannot read ${listOf(teams)}, so no member's approval would count as an owner's.`,
    fix: 'Name logins instead, give the Action a `github-token` with Members: read, or run the App.',
  };
  const onGitHub = typeof remote === 'string' ? [remote] : await unknownOwners(remote.github, remote.branch, lines);
  return [
    ...file.faults.map((fault) => ({ ...fault, code: 'owners_unreadable' })),
    ...file.skippedLines.map((fault) => ({ ...fault, code: 'owners_line_skipped' })),
    ...(onWorkflowToken && teams.length > 0 ? [hidden] : []),
    ...onGitHub,
  ].map((each) =>
    typeof each === 'string' ? each : (isRequired ? problem : note)(each.code, { path: file.path, ...each }),
  );
}

function nobodyToAsk({ request_reviews: asks, brains }: Policy, file: CodeOwners | null): DoctorFinding[] {
  const namesSomebody = brains.some((name) => !name.startsWith('role:')) || (file && firstLines(file).size > 0);
  if (!asks || namesSomebody) return [];
  const cause = '`request_reviews` is on, but a role cannot be asked for a review, and `brains` has only roles.';
  const fix = 'Add logins or teams to `brains`, or name owners in CODEOWNERS with `code_owners` on.';
  return [note('nobody_to_ask', { path: POLICY_PATH, cause, fix })];
}

export async function ownerFindings(checkup: OwnersCheckup): Promise<(DoctorFinding | string)[]> {
  const { project, policy } = checkup;
  const file = policy.code_owners === 'off' ? null : ownersFileIn(project);
  return [...(await fileFindings(checkup, file)), ...nobodyToAsk(policy, file)];
}
