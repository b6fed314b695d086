// The rules of docs/reference/approvals.md as a small state machine for one pull request. It shares no code with the
// product: it is told what happens, where the product must work that out from GitHub's records.

/** The author's own edit, whatever its commits and its base. */
export interface Change {
  line: string;
  executable: boolean;
  /** A second file, which fails a gate that a Brain can waive. */
  guarded: boolean;
}

/** A commit that more than one branch can hold. It adds a file of its name. */
export interface Layer {
  name: string;
  sha: string;
}

export interface Head {
  sha: string;
  /** What it is built on, oldest first. */
  layers: Layer[];
  change?: Change;
}

export interface Push {
  head: Head;
  at: number;
  by: string;
}

/** What a branch's policy says. */
export interface Rules {
  advises: boolean;
  guards: boolean;
}

/** Where the docs leave a case open, `strict` settles it for the block and `lenient` for the pass. */
export type Reading = 'strict' | 'lenient';

/** The comment, the review or the command in a review that did something. */
export type Source = string;

interface Act {
  kind: 'approval' | 'waiver' | 'emergency' | 'lowering' | 'lifting' | 'hold' | 'raise';
  by: string;
  at: number;
  order: number;
  head: Head;
  source?: Source;
  namedItsCommit?: boolean;
  inDoubt?: boolean;
}

const BRAINS = ['reviewer-a', 'reviewer-b', 'owner'];
const SETTLE_SECONDS = 10;
const VOIDABLE = ['approval', 'waiver', 'emergency', 'lowering'];

/** A description or an issue. Only an issue can be closed, which takes its text out of the plan. */
export function createText(writtenFirstAt: number) {
  const writtenAt = [writtenFirstAt];
  const planChangedAt: number[] = [];
  let closedAt = Infinity;
  const planChanged = (at: number) => at <= closedAt && planChangedAt.push(at);
  return {
    planChangedAt,
    rewrite(at: number, changesPlan: boolean) {
      writtenAt.push(at);
      if (changesPlan) planChanged(at);
    },
    /** Nobody can tell any more what the edits to and from that version did. */
    erase: (version: number) => writtenAt.slice(version, version + 2).forEach(planChanged),
    closeOrReopen(at: number) {
      closedAt = closedAt === Infinity ? at : Infinity;
      planChangedAt.push(at);
    },
  };
}

export type Text = ReturnType<typeof createText>;

/** What a head adds to a base that holds these layers. */
function contentOf({ layers, change }: Head, base: Layer[]) {
  const added = layers.filter((layer) => !base.includes(layer)).map(({ name }) => name);
  return {
    files: [...added, ...(change?.guarded ? ['guarded'] : [])],
    whole: [added, change?.line, change?.executable, change?.guarded].join('|'),
  };
}

export interface PullFacts {
  author: string;
  /** Its branch's pushes, which go on while it is closed. */
  pushes: Push[];
  /** Those that hold its plan. */
  texts: Text[];
  now(): number;
}

export function createPullModel({ author, pushes, texts, now }: PullFacts) {
  const blocks = (by: string) => BRAINS.includes(by);
  const permits = (by: string) => blocks(by) && by !== author;
  const head = () => (pushes.at(-1) as Push).head;
  let acts: Act[] = [];
  let [count, isOpen, wasLowered] = [0, true, false];
  const objections = new Map<string, { source: Source; dismissal?: Pick<Act, 'by' | 'at'> }>();
  const revocations = new Map<Source, string>();
  const add = (kind: Act['kind'], by: string, more: Partial<Act>) =>
    acts.push({ kind, by, at: now(), order: count++, head: head(), ...more });
  const drop = (gone: (act: Act) => boolean) => {
    acts = acts.filter((act) => !gone(act));
  };
  const isUndone = (block: Act, by: Act[]) => by.some(({ order }) => order > block.order);
  const ofKind = (kind: Act['kind']) => acts.filter((act) => act.kind === kind);

  /** Every head that the person may have been looking at. */
  function headsSeen(act: Act): Head[] {
    if (act.namedItsCommit) return [act.head];
    const isRecent = (push?: Push) => push && push.at <= act.at && act.at <= push.at + SETTLE_SECONDS;
    return [act.head, ...pushes.filter((push, at) => isRecent(push) || isRecent(pushes[at + 1])).map((p) => p.head)];
  }

  const sawThePlan = ({ at }: Act) =>
    texts.every(({ planChangedAt }) => planChangedAt.every((changed) => changed + SETTLE_SECONDS < at));

  return {
    head,
    isOpen: () => isOpen,
    setOpen(open: boolean) {
      isOpen = open;
    },
    grant(kind: 'approval' | 'waiver' | 'emergency' | 'lowering', by: string, source?: Source, named?: Head) {
      if (!permits(by) || !isOpen) return;
      add(kind, by, { source, ...(named && { head: named, namedItsCommit: true }) });
      wasLowered ||= kind === 'lowering';
    },
    removeLabel: (by: string) => blocks(by) && drop(({ kind }) => kind === 'approval'),
    /** It has another base, or its base was force-pushed. */
    loseBase: () => drop(({ kind }) => VOIDABLE.includes(kind)),
    revoke(by: string, source: Source) {
      revocations.set(source, by);
      drop((act) => act.by === by && VOIDABLE.includes(act.kind));
    },
    object(by: string, source: Source) {
      if (blocks(by)) objections.set(by, { source });
      drop((act) => act.by === by && act.kind === 'approval');
    },
    withdrawObjection: (by: string) => objections.delete(by),
    dismiss(by: string, review: Source, command: Source) {
      drop(({ kind, source }) => (source === review || source === command) && kind !== 'hold' && kind !== 'raise');
      for (const objection of objections.values())
        if (objection.source === review && permits(by)) objection.dismissal ??= { by, at: now() };
    },
    holdByLabel: (by: string) => add('hold', by, {}),
    hold: (by: string, source: Source) => blocks(by) && add('hold', by, { source }),
    lift: (by: string, source?: Source) => permits(by) && add('lifting', by, { source }),
    raise: (by: string, source: Source) => blocks(by) && add('raise', by, { source }),
    /**
     * A command is edited or deleted. What it granted goes, and what it blocked stays. Left open: whether a block that
     * was undone can still come back, and whether a `revoke` takes that person's later approvals with it.
     */
    spoil(source: Source) {
      for (const act of acts) {
        if (act.kind === 'hold') act.inDoubt ||= act.source === source && isUndone(act, ofKind('lifting'));
        else if (act.kind === 'raise') act.inDoubt ||= act.source === source && wasLowered;
        else act.inDoubt ||= VOIDABLE.includes(act.kind) && act.by === revocations.get(source);
      }
      drop((act) => act.source === source && act.kind !== 'hold' && act.kind !== 'raise');
    },
    /** Whether its own verdict is clear, into a base that holds these layers. */
    isClear(rules: Rules, base: Layer[], reading: Reading): boolean {
      const present = contentOf(head(), base);
      const isSame = (seen: Head) => contentOf(seen, base).whole === present.whole;
      const hadTheFiles = (seen: Head) => present.files.every((file) => contentOf(seen, base).files.includes(file));
      const contents = pushes.map((push) => contentOf(push.head, base).whole);
      const contributed = (by: string, until = Infinity) =>
        pushes.some((push, index) => push.by === by && push.at <= until && contents[index] !== contents[index - 1]);
      const granted = (kind: Act['kind']) =>
        ofKind(kind).filter(({ inDoubt, by }) => (!inDoubt || reading === 'lenient') && !contributed(by));
      const standing = (kind: Act['kind'], covers: (seen: Head) => boolean) =>
        granted(kind).filter((act) => sawThePlan(act) && headsSeen(act).every(covers));
      const inForce = (kind: Act['kind'], undoneBy: Act[]) =>
        ofKind(kind).some((act) => (!act.inDoubt || reading === 'strict') && !isUndone(act, undoneBy));

      const approvers = new Set(standing('approval', isSame).map(({ by }) => by));
      const needed = inForce('raise', standing('lowering', hadTheFiles)) ? 2 : 1;
      const isWaived = standing('waiver', hadTheFiles).length > 0 || granted('emergency').length > 0;
      const failsGate = rules.guards && present.files.includes('guarded') && !isWaived;
      const isObjected = [...objections.values()].some(
        ({ dismissal }) => !dismissal || contributed(dismissal.by, dismissal.at),
      );
      const liftings = ofKind('lifting').filter(({ by, at }) => !contributed(by, at));
      return approvers.size >= needed && !failsGate && !isObjected && !inForce('hold', liftings);
    },
  };
}

export type PullModel = ReturnType<typeof createPullModel>;
