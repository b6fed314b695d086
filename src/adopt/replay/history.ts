import { decodeBuffer } from 'encoding-sniffer';
import { WarrantError } from '../../core/model/problem.ts';
import type { CommitFacts, Origin } from '../../core/model/snapshot.ts';
import type { ObjectStore } from '../../sources/git/objects.ts';
import type { Repository } from '../../sources/git/repository.ts';

/** A commit on the first-parent line: a merge commit, a squash or a direct push. */
export interface Merge {
  commit: string;
  parent: string;
  /** The commits that a merge commit brought in, its branch's tip first. Empty for any other commit. */
  brought: string[];
}

export interface MergeFacts {
  origin: Origin;
  date: string;
  pullRequest: number | null;
}

type Parents = Map<string, string[]>;

async function parentsOf(repository: Repository, args: string[]): Promise<Parents> {
  const lines = (await repository.git(['rev-list', '--parents', ...args, '--'])).split('\n').filter(Boolean);
  return new Map(lines.map((line) => line.split(' ')).map(([commit = '', ...parents]) => [commit, parents]));
}

/** Takes out of `unclaimed` every commit that these tips reach. */
function claim(unclaimed: Parents, tips: string[]): string[] {
  const claimed: string[] = [];
  const queue = [...tips];
  for (const commit of queue) {
    const parents = unclaimed.get(commit);
    if (!parents) continue;
    unclaimed.delete(commit);
    claimed.push(commit);
    queue.push(...parents);
  }
  return claimed;
}

/** The last merges into `tip`, newest first. A root commit merges into nothing, so it is not one. */
export async function lastMerges(repository: Repository, tip: string, last: number): Promise<Merge[]> {
  const line = [...(await parentsOf(repository, ['--first-parent', '--min-parents=1', `--max-count=${last}`, tip]))];
  const before = line.at(-1)?.[1][0];
  if (!before) return [];
  const unclaimed = await parentsOf(repository, [tip, `^${before}`]);
  const oldestFirst = line.reverse().map(([commit, [parent = '', ...others]]): Merge => {
    unclaimed.delete(commit);
    return { commit, parent, brought: claim(unclaimed, others) };
  });
  return oldestFirst.reverse();
}

/** A commit that is not in UTF-8 names its encoding in a header. */
function decodeCommit(bytes: Buffer): string {
  const encoding = /^encoding (.+)$/m.exec(bytes.toString('latin1', 0, bytes.indexOf('\n\n')))?.[1];
  return decodeBuffer(bytes, { transportLayerEncodingLabel: encoding, defaultEncoding: 'utf-8', maxBytes: 0 });
}

async function readCommit(store: ObjectStore, id: string): Promise<CommitFacts & { date: string }> {
  const object = await store.load(id);
  if (!object) throw new WarrantError({ cause: `The commit ${id} is missing.`, fix: 'Run `git fetch`.' });
  const [header = '', ...paragraphs] = decodeCommit(object.bytes).split('\n\n');
  const fieldsOf = (role: string): string[] =>
    (header.split('\n').find((line) => line.startsWith(`${role} `)) ?? '').slice(role.length).split(/[<>]/);
  const time = new Date(Number.parseInt(fieldsOf('committer').at(-1) ?? '', 10) * 1000);
  return {
    authors: fieldsOf('author')
      .slice(0, 2)
      .map((field) => field.trim()),
    message: paragraphs.join('\n\n'),
    date: time.toJSON()?.slice(0, 10) ?? '',
  };
}

/** What a pull request said about itself, as far as git's and GitHub's merge messages keep it. */
export async function readMerge(store: ObjectStore, { commit, brought }: Merge): Promise<MergeFacts> {
  const [own, others] = await Promise.all([
    readCommit(store, commit),
    Promise.all(brought.map((id) => readCommit(store, id))),
  ]);
  const [subject = '', ...body] = own.message.split('\n').map((line) => line.trim());
  const [, merged, pullBranch] = /^Merge pull request #(\d+) from [^/ ]+\/(\S+)/.exec(subject) ?? [];
  const number = merged ?? /\(#(\d+)\)$/.exec(subject)?.[1];
  const commits = others.length > 0 ? others : [own];
  return {
    date: own.date,
    pullRequest: number ? Number(number) : null,
    origin: {
      author: commits.at(-1)?.authors[0] ?? '',
      branch: pullBranch ?? /^Merge branch '([^']+)'/.exec(subject)?.[1] ?? '',
      title: (merged && body.find(Boolean)) || subject,
      body: others.length > 0 ? own.message : '',
      commits,
    },
  };
}
