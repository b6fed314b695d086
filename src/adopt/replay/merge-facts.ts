import { decodeBuffer } from 'encoding-sniffer';
import { WarrantError } from '../../core/model/problem.ts';
import type { CommitFacts, Origin } from '../../core/model/snapshot.ts';
import type { ObjectStore } from '../../sources/git/objects.ts';
import type { Merge } from './history.ts';

export interface MergeFacts {
  /** Its `body` is empty: git holds no description, so the commits' messages stand in. */
  origin: Origin;
  date: string;
  pullRequest: number | null;
  /** Its messages have next to nothing beyond their first lines. */
  isTerse: boolean;
}

const FEWEST_CHARACTERS = 40;
/** Sign-offs, git's list of conflicts, and the rule that GitHub draws in a squash. */
const SAYS_NOTHING = /^([\w-]+-by:|#( Conflicts:|\t)|-{3,}$)/i;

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

function bodyOf({ message }: Pick<CommitFacts, 'message'>): string {
  const lines = message.split('\n').slice(1);
  return lines
    .filter((line) => !SAYS_NOTHING.test(line))
    .join('\n')
    .trim();
}

/** What a pull request said about itself, as far as git's and GitHub's merge messages keep it. */
export async function readMerge(store: ObjectStore, { commit, brought }: Merge): Promise<MergeFacts> {
  const [own, others] = await Promise.all([
    readCommit(store, commit),
    Promise.all(brought.map((id) => readCommit(store, id))),
  ]);
  const [subject = '', ...rest] = own.message.split('\n');
  const [, merged, pullBranch] = /^Merge pull request #(\d+) from [^/ ]+\/(\S+)/.exec(subject) ?? [];
  const number = merged ?? /\(#(\d+)\)$/.exec(subject.trim())?.[1];
  // GitHub puts the title below its own first line.
  const message = (merged && rest.join('\n').trim()) || own.message;
  const title = message.split('\n', 1).join('').trim();
  const { authors } = others.at(-1) ?? own;
  // Whoever merged wrote no code, so the message counts as the author's.
  const ofMerge = others.length === 0 || bodyOf({ message }) || /^task/i.test(title) ? [{ authors, message }] : [];
  const commits = [...ofMerge, ...others];
  const branch = pullBranch ?? /^Merge branch '([^']+)'/.exec(subject)?.[1] ?? '';
  return {
    date: own.date,
    pullRequest: number ? Number(number) : null,
    origin: { author: authors[0] ?? '', branch, title, body: '', commits },
    isTerse: commits.map(bodyOf).join('').length < FEWEST_CHARACTERS,
  };
}
