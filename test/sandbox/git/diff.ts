import { mergeBase, readCommit } from './commits.ts';
import { derive, git, type Store, ZERO } from './objects.ts';
import { writeTree } from './trees.ts';

export type Change = {
  path: string;
  previous?: string;
  status: string;
  oid: string;
  additions: number;
  deletions: number;
  patch?: string;
};

const STATUSES: Record<string, string> = { A: 'added', D: 'removed', M: 'modified', R: 'renamed', T: 'changed' };
const LARGEST_PATCH = 100_000;

/** `base...head`: what head changed since the two parted. */
export function changesSince(store: Store, base: string | undefined, head: string): Change[] {
  const fork = base && mergeBase(store, base, head);
  const before = fork ? readCommit(store, fork).tree : writeTree(store, []);
  const after = readCommit(store, head).tree;
  return derive(store, `diff ${before} ${after}`, () =>
    parse(git(store, ['diff-tree', '-r', '-z', '-M', '--raw', '--numstat', '-p', before, after]).toString()),
  );
}

function parse(output: string): Change[] {
  const fields = output.split('\0');
  let at = 0;
  const next = () => fields[at++] ?? '';
  const changes: Change[] = [];
  while (fields[at]?.startsWith(':')) {
    const [, , before = '', after = '', letter = ''] = next().split(' ');
    const previous = letter.startsWith('R') ? next() : undefined;
    const status = STATUSES[letter.charAt(0)] as string;
    changes.push({ previous, path: next(), status, oid: after === ZERO ? before : after, additions: 0, deletions: 0 });
  }
  for (const change of changes) {
    const [additions, deletions] = next().split('\t');
    Object.assign(change, { additions: Number(additions) || 0, deletions: Number(deletions) || 0 });
    if (change.previous) at += 2;
  }
  const patches = `\n${fields.slice(at + 1).join('\0')}`.split('\ndiff --git ').slice(1);
  let index = 0;
  for (const change of changes) {
    const text = patches[index] ?? '';
    // Git prints a change of type as a removal and an addition.
    index += change.status === 'changed' ? 2 : 1;
    const start = text.indexOf('\n@@');
    if (start >= 0 && text.length <= LARGEST_PATCH) change.patch = text.slice(start + 1).replace(/\n$/, '');
  }
  return changes;
}
