// The base's CODEOWNERS, and what GitHub knows of the owners of a change.
import { allNames, type ChangedFile, type StoredFile, TREE_MODE } from '../../core/model/files.ts';
import { LIMITS } from '../../core/model/limits.ts';
import { withoutAt } from '../../core/model/login.ts';
import { isAddress, isTeam, OWNERS_PATHS, type OwnedFiles, type Ownership } from '../../core/model/owners.ts';
import type { Policy } from '../../core/model/policy.ts';
import type { Actor, PullFacts } from '../../core/model/pull.ts';
import type { PullSnapshot } from '../../core/model/snapshot.ts';
import { sameName, unique } from '../../core/text/words.ts';
import { ownershipIn } from '../snapshot/ownership.ts';
import type { GitHub } from './client.ts';
import { GitHubError } from './errors.ts';
import type { GitHubObjects } from './objects.ts';
import type { PeopleReader } from './people.ts';
import { tipFileOf } from './policy-file.ts';
import type { TipNode } from './pull-query.ts';

// An owner beyond these is taken to have write access until they act, when it is read as anybody's is.
const MOST_OWNERS_AHEAD = 20;
const MOST_ADDRESSES = 50;
// GitHub refuses more than 100 requests at once.
const TEAM_REQUESTS_AT_ONCE = 50;
// A note is not worth more of the rate limit.
const MOST_NOTED_TEAMS = 3;

const NO_REPLY = /^(?:\d+\+)?([\w-]+)@users\.noreply\.github\.com$/;

async function ownersFileOf(objects: GitHubObjects, tip: TipNode): Promise<StoredFile | null> {
  for (const [index, path] of OWNERS_PATHS.entries()) {
    const entry = tip[`owners${index}`];
    if (entry && entry.mode !== TREE_MODE) return tipFileOf(objects, entry, path, LIMITS.ownersBytes);
  }
  return null;
}

interface Authorship {
  nodes: ({ author: { email: string | null; user: { login: string } | null } | null } | null)[];
}

/** GitHub ties an owner's address to an account as it ties a commit's, so a commit with that address shows which. */
export async function readAccounts(
  github: GitHub,
  revision: string,
  owners: string[],
): Promise<Record<string, string>> {
  const addresses = unique(owners.filter(isAddress).map((address) => address.toLowerCase()));
  const accounts = addresses.map((address) => [address, NO_REPLY.exec(address)?.[1]] as const);
  const asked = addresses.filter((address) => !NO_REPLY.test(address)).slice(0, MOST_ADDRESSES);
  if (asked.length > 0) {
    const fields = asked.map(
      (_, at) => `a${at}: history(first: 1, author: { emails: $a${at} }) { nodes { author { email user { login } } } }`,
    );
    const query = `query($owner: String!, $name: String!, $revision: String!, ${asked.map((_, at) => `$a${at}: [String!]`)}) {
      repository(owner: $owner, name: $name) { object(expression: $revision) { ... on Commit { ${fields.join(' ')} } } } }`;
    const spellings = (address: string): string[] => unique(owners.filter((owner) => sameName(owner, address)));
    const variables = {
      revision,
      ...Object.fromEntries(asked.map((address, at) => [`a${at}`, spellings(address)])),
    };
    // A search of a long history can time out. The address then stands for nobody, which never approves.
    const reply = await github
      .graphql<{ repository: { object: Record<string, Authorship> | null } }>(query, variables)
      .catch((error: unknown) => {
        if (error instanceof GitHubError && error.waitSeconds === undefined) return null;
        throw error;
      });
    for (const [at, address] of asked.entries()) {
      const author = reply?.data.repository.object?.[`a${at}`]?.nodes[0]?.author;
      if (sameName(author?.email ?? '', address)) accounts.push([address, author?.user?.login]);
    }
  }
  return Object.fromEntries(accounts.filter((entry): entry is [string, string] => entry[1] !== undefined));
}

interface OwnersQuestion {
  github: GitHub;
  objects: GitHubObjects;
  people: PeopleReader;
  policy: Policy;
  /** The one that holds the policy. */
  tip: TipNode;
  files: ChangedFile[];
  /** Those who acted, or were asked to review. */
  actors: Actor[];
}

export interface OwnersSession {
  ownership: Promise<Ownership | null>;
  /** Gives the accounts behind addresses, and leaves roles and teams with `people`. */
  readOwners(): Promise<PullFacts['accounts']>;
  /** Adds the files that only earlier heads changed, since leaving an owner's file out again ends their approval. */
  addDropped(snapshot: PullSnapshot): Promise<void>;
}

async function readStanding(question: OwnersQuestion, groups: OwnedFiles[]): Promise<Record<string, string>> {
  const { github, people, policy, tip, actors } = question;
  const owners = unique(groups.flatMap((files) => files.owners));
  const isAsked = policy.code_owners === 'require' || policy.request_reviews;
  const logins = owners.filter((owner) => isAsked && !isAddress(owner) && !isTeam(owner));
  const named = logins.slice(0, MOST_OWNERS_AHEAD).map((login) => ({ login: withoutAt(login), bot: false }));
  async function readMemberships(): Promise<void> {
    const persons = unique(actors.flatMap(({ login, bot }) => (bot ? [] : login))).length;
    if (persons === 0) return;
    const teams = owners.filter(isTeam).slice(0, policy.code_owners === 'require' ? undefined : MOST_NOTED_TEAMS);
    const step = Math.ceil(TEAM_REQUESTS_AT_ONCE / (persons + 1));
    for (let at = 0; at < teams.length; at += step) {
      const some = teams.slice(at, at + step);
      await Promise.all([people.foresee(some), people.read(actors, some)]);
    }
  }
  const [accounts] = await Promise.all([
    readAccounts(github, tip.oid, owners),
    readMemberships(),
    people.read(named, policy.request_reviews ? policy.brains : []),
  ]);
  return accounts;
}

export function ownersSession(question: OwnersQuestion): OwnersSession {
  const file = ownersFileOf(question.objects, question.tip);
  const ownership = file.then((found) => ownershipIn(found, allNames(question.files)));
  return {
    ownership,
    readOwners: async (): Promise<PullFacts['accounts']> => readStanding(question, (await ownership)?.changed ?? []),
    async addDropped({ pull, ownership: known, files }: PullSnapshot): Promise<void> {
      const changed = new Set(allNames(files));
      const paths = Object.values(pull.earlierHeads).flatMap(({ differences }) => differences);
      const dropped = paths.filter((path) => !changed.has(path));
      if (!known || dropped.length === 0) return;
      known.dropped = ownershipIn(await file, dropped)?.changed ?? [];
      pull.accounts = { ...(await readStanding(question, known.dropped)), ...pull.accounts };
    },
  };
}
