import { dataOf, derive, type Store, writeObject } from './objects.ts';

export type Identity = { name: string; email: string; time: number };
export type CommitData = { tree: string; parents: string[]; author: Identity; committer: Identity; message: string };
export type Commit = CommitData & { oid: string };

export function readCommit(store: Store, oid: string): Commit {
  return derive(store, `commit ${oid}`, () => {
    const text = dataOf(store, oid).toString();
    const split = text.indexOf('\n\n');
    const headers = text.slice(0, split).split('\n');
    const values = (key: string) => headers.filter((h) => h.startsWith(`${key} `)).map((h) => h.slice(key.length + 1));
    const identity = (key: string): Identity => {
      const [name = '', email = '', rest = ''] = (values(key)[0] ?? '').split(/[<>]/);
      return { name: name.trim(), email, time: Number.parseInt(rest, 10) };
    };
    return {
      oid,
      tree: values('tree')[0] as string,
      parents: store.shallow.has(oid) ? [] : values('parent'),
      author: identity('author'),
      committer: identity('committer'),
      message: text.slice(split + 2).trimEnd(),
    };
  });
}

export function writeCommit(store: Store, commit: CommitData): string {
  const identity = ({ name, email, time }: Identity) => `${name} <${email}> ${time} +0000`;
  const lines = [
    `tree ${commit.tree}`,
    ...commit.parents.map((parent) => `parent ${parent}`),
    `author ${identity(commit.author)}`,
    `committer ${identity(commit.committer)}`,
  ];
  return writeObject(store, 'commit', Buffer.from(`${lines.join('\n')}\n\n${commit.message}\n`));
}

/** The commit itself and everything that it descends from. */
export function ancestors(store: Store, oid: string): Set<string> {
  const seen = new Set([oid]);
  for (const next of seen) for (const parent of readCommit(store, next).parents) seen.add(parent);
  return seen;
}

export function mergeBase(store: Store, a: string, b: string): string | undefined {
  return derive(store, `base ${a} ${b}`, () => {
    const ours = ancestors(store, a);
    const common = [...ancestors(store, b)].filter((oid) => ours.has(oid));
    const older = new Set(common.flatMap((oid) => readCommit(store, oid).parents));
    return common.find((oid) => !older.has(oid));
  });
}

export const isAncestor = (store: Store, older: string, newer: string) => mergeBase(store, older, newer) === older;

/** `base..head`, parents before children. */
export function commitsBetween(store: Store, base: string | undefined, head: string): Commit[] {
  return derive(store, `range ${base} ${head}`, () => {
    const done = base ? ancestors(store, base) : new Set<string>();
    const commits: Commit[] = [];
    const stack = done.has(head) ? [] : [head];
    while (stack.length > 0) {
      const commit = readCommit(store, stack.at(-1) as string);
      const parent = commit.parents.find((oid) => !done.has(oid));
      if (parent) stack.push(parent);
      else {
        done.add(stack.pop() as string);
        commits.push(commit);
      }
    }
    return commits;
  });
}
