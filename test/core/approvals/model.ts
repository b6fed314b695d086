// The rules of docs/reference/approvals.md as a small state machine. It shares no code with the product: it is told what
// happens, where the product must work that out from GitHub's records.

/** What the pull request changes, whatever its commits and its base. */
export interface Change {
  line: string;
  executable: boolean;
  /** A second file, which fails a gate that a Brain can waive. */
  guarded: boolean;
}

interface Given {
  kind: 'approval' | 'waiver';
  by: string;
  at: number;
  change: Change;
  /** The comment or review that gave it. */
  id?: number;
  namedItsCommit?: boolean;
}

export type Place = 'description' | 'issue';

export const AUTHOR = 'owner';
const BRAINS = ['reviewer-a', 'reviewer-b', AUTHOR];
const SETTLE_SECONDS = 10;

export const sameChange = (a: Change, b: Change) =>
  a.line === b.line && a.executable === b.executable && a.guarded === b.guarded;

/**
 * The rules leave two things open, and `strict` settles both for the block: whether a hold comes back when its
 * `unhold` is deleted, and whether a deleted `revoke` takes that person's later approvals with it.
 */
export function createModel(first: Change, strict: boolean) {
  const blocks = (by: string) => BRAINS.includes(by);
  const permits = (by: string) => blocks(by) && by !== AUTHOR;
  let change = first;
  let given: Given[] = [];
  let holding: ('hold' | { liftedBy?: number })[] = [];
  let needed = 1;
  const newContentAt: number[] = [];
  const editedAt: number[] = [];
  const writtenAt: Record<Place, number[]> = { description: [0], issue: [0] };
  let closedAt = Infinity;
  const objections = new Map<string, number>();
  const revocations = new Map<number, string>();
  const drop = (gone: (each: Given) => boolean) => {
    given = given.filter((each) => !gone(each));
  };
  const isSettled = ({ at, namedItsCommit }: Given) =>
    namedItsCommit || !newContentAt.some((pushed) => pushed <= at && at <= pushed + SETTLE_SECONDS);
  const sawThePlan = ({ at }: Given) => editedAt.every((edited) => edited + SETTLE_SECONDS < at);
  const planChanged = (place: Place, at: number) => (place === 'description' || at <= closedAt) && editedAt.push(at);

  return {
    rewrite(place: Place, at: number, changesPlan: boolean) {
      writtenAt[place].push(at);
      if (changesPlan) planChanged(place, at);
    },
    /** Nobody can tell any more what the edits to and from that version did. */
    erase(place: Place, version: number) {
      for (const at of writtenAt[place].slice(version, version + 2)) planChanged(place, at);
    },
    toggleIssue(at: number) {
      closedAt = closedAt === Infinity ? at : Infinity;
      editedAt.push(at);
    },
    push(next: Change, at: number) {
      if (!sameChange(change, next)) newContentAt.push(at);
      change = next;
    },
    give(what: Omit<Given, 'change'> & { change?: Change }) {
      if (permits(what.by)) given.push({ change, ...what });
    },
    removeLabel: (by: string) => blocks(by) && drop(({ kind }) => kind === 'approval'),
    retarget: () => drop(() => true),
    revoke(by: string, id: number) {
      revocations.set(id, by);
      drop((each) => each.by === by);
    },
    object(by: string, id: number) {
      if (blocks(by)) objections.set(by, id);
      drop((each) => each.by === by && each.kind === 'approval');
    },
    withdrawObjection: (by: string) => objections.delete(by),
    dismiss(by: string, id: number) {
      drop((each) => each.id === id);
      for (const [objector, review] of objections) if (review === id && permits(by)) objections.delete(objector);
    },
    holdByLabel: () => holding.push('hold'),
    hold: (by: string) => blocks(by) && holding.push('hold'),
    lift: (by: string, id?: number) => permits(by) && holding.push({ liftedBy: id }),
    raise(by: string) {
      if (blocks(by)) needed = 2;
    },
    /** The comment is edited or deleted. What it granted goes, and what it blocked stays. */
    spoil(id: number) {
      drop((each) => each.id === id || (strict && each.by === revocations.get(id)));
      if (strict) holding = holding.filter((each) => each === 'hold' || each.liftedBy !== id);
    },
    passes(): boolean {
      const standing = given.filter(sawThePlan);
      const covering = standing.filter((each) => each.kind === 'approval' && sameChange(each.change, change));
      const approvers = new Set(covering.filter(isSettled).map(({ by }) => by));
      const waived = !change.guarded || standing.some((each) => each.kind === 'waiver' && each.change.guarded);
      return approvers.size >= needed && waived && objections.size === 0 && holding.at(-1) !== 'hold';
    },
  };
}

export type Model = ReturnType<typeof createModel>;
