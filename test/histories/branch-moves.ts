// What is done to branches, bases and stacks, each done on the sandbox and told to the model.
import { trunkOf } from './merge-model.ts';
import type { Change, Layer } from './pull-model.ts';
import {
  AUTHOR,
  BASES,
  FIRST,
  type Move,
  type PlayedPull,
  policyFile,
  type Repository,
  type Turn,
} from './repository.ts';

const MOST_PULLS = 4;
const MOST_LOWER_PUSHES = 3;
/** What a workflow's token does starts no run of the Action. */
const HANDS = [AUTHOR, AUTHOR, 'actions'];

const lowerPull = ({ pulls }: Repository) => pulls.find(({ branch }) => branch === 'lower');
const openInto = ({ pulls }: Repository, base: string) =>
  pulls.filter((pull) => pull.model.isOpen() && pull.base === base);

/** The pull request of the step if it is an open one of `fix`, or else the latest such. */
function upperPull({ pull, pulls }: Turn): PlayedPull | undefined {
  return [...pulls, pull].findLast(({ branch, model }) => branch === 'fix' && model.isOpen());
}

/** Where the branch has no open pull request yet. */
function freeBases(turn: Turn, branch: string): string[] {
  const bases = ['main', 'main', 'release', ...BASES, ...(branch === 'fix' && lowerPull(turn) ? ['lower'] : [])];
  return bases.filter((base) => openInto(turn, base).every((pull) => pull.branch !== branch));
}

/** GitHub's times cannot order an act and a change of base within one second. */
function loseBase({ github }: Repository, pulls: PlayedPull[]): void {
  for (const { model } of pulls) model.loseBase();
  github.advance(1);
}

function edit(how: 'commit' | 'amend' | 'hide in a merge'): Move {
  return ({ headOf, parentsOf, tipOf, pushFix, pick }) => {
    const head = headOf('fix');
    const old = head.change as Change;
    const edits = [FIRST, { line: 'fixed ' }, { executable: !old.executable }, { guarded: !old.guarded }];
    const parents = { commit: [head.sha], amend: parentsOf(head), 'hide in a merge': [head.sha, tipOf(head.layers)] };
    pushFix({ ...old, ...pick<Partial<Change>>(edits) }, head.layers, parents[how]);
  };
}

function pushToBase({ github, tips, shared, baseNamed }: Repository, name: string): void {
  const { layers, rules } = baseNamed(name);
  const next = shared.find((layer) => !layers.includes(layer));
  if (!next) return;
  const sha = github.as(AUTHOR).mergeBase(name, { base: next.sha });
  tips[name]?.push({ sha, layers: [...layers, next], rules });
}

/** The base moves first where there would be nothing to follow. */
function followBase(how: 'rebase' | 'merge'): Move {
  return (turn) => {
    const { headOf, baseNamed, shared, pushFix, tipOf } = turn;
    const [head, name = 'main'] = [headOf('fix'), upperPull(turn)?.base];
    const held = (): Layer[] => baseNamed(name).layers.filter((layer) => name === 'lower' || shared.includes(layer));
    if (name !== 'lower' && held().every((layer) => head.layers.includes(layer))) pushToBase(turn, name);
    const layers = held();
    const canMerge = how === 'merge' && head.layers.every((layer) => layers.includes(layer));
    pushFix(head.change as Change, layers, canMerge ? [head.sha, tipOf(layers)] : undefined);
  };
}

/** A change of base takes a pull request out of its stack, with those above it, which get no event. */
async function retarget(turn: Turn, pull: PlayedPull, base: string, by: string): Promise<void> {
  await turn.github.as(by).edit(pull.number, { base });
  const above = turn.pulls.filter((each) => each.stack?.below === pull);
  for (const each of [pull, ...above]) each.stack = undefined;
  if (above.length > 0) turn.sendsNoEvent();
  pull.base = base;
  loseBase(turn, [pull]);
}

export function stack({ github }: Repository, below: PlayedPull, upper: PlayedPull): void {
  github.stack(below.number, upper.number);
  upper.stack = { trunk: below.base, below };
}

async function close({ github, pull, pick }: Turn): Promise<void> {
  if (!pull.model.isOpen()) return;
  await github.as(pick(HANDS)).close(pull.number);
  pull.model.setOpen(false);
}

async function openAgain(turn: Turn): Promise<void> {
  if (turn.pulls.length < MOST_PULLS) await turn.open('fix', turn.pick(freeBases(turn, 'fix')), turn.pick(HANDS));
}

/** The base that a step changes: that of its pull request, or of that one's stack. */
function baseOf({ pull }: Turn): string {
  return trunkOf(pull) === 'lower' ? 'main' : trunkOf(pull);
}

function canPushLower(turn: Turn): boolean {
  const below = lowerPull(turn);
  return below !== undefined && !below.merged && turn.pushes.lower.length < MOST_LOWER_PUSHES;
}

function pushEarlierHead({ pushes, headOf, pushHead, pick }: Turn): void {
  const earlier = pushes.fix.filter(({ head }) => head !== headOf('fix'));
  if (earlier.length > 0) pushHead('fix', pick(earlier).head);
}

export const PUSHES: Record<string, Move> = {
  push: edit('commit'),
  amend: edit('amend'),
  'hide an edit in a merge': edit('hide in a merge'),
  rebase: followBase('rebase'),
  'merge the base': followBase('merge'),
  squash: ({ headOf, pushFix }) => pushFix(headOf('fix').change as Change, headOf('fix').layers),
  'force-push an earlier head': pushEarlierHead,
};

export const BASE_MOVES: Record<string, Move> = {
  'push to the base': (turn) => pushToBase(turn, baseOf(turn)),
  "change the base's policy": (turn) => {
    const { github, tips, baseNamed, pick } = turn;
    const { layers, rules: old } = baseNamed(baseOf(turn));
    const rules = { ...old, ...pick([{ advises: !old.advises }, { guards: !old.guards }]) };
    tips[baseOf(turn)]?.push({ sha: github.as(AUTHOR).commit(baseOf(turn), policyFile(rules)), layers, rules });
  },
  'take back a push to the base': (turn) => {
    const name = baseOf(turn);
    const tips = turn.tips[name] ?? [];
    if (tips.length < 2) return;
    tips.pop();
    turn.github.as(AUTHOR).forcePush(name, tips.at(-1)?.sha as string);
    loseBase(turn, openInto(turn, name));
  },
  retarget: async (turn) => {
    const { pull, pick } = turn;
    if (pull.model.isOpen()) await retarget(turn, pull, pick(freeBases(turn, pull.branch)), pick(HANDS));
  },
  close,
  reopen: async (turn) => {
    const { github, pulls, pick } = turn;
    const closed = pulls.filter(
      ({ model, merged, branch, base }) => !model.isOpen() && !merged && freeBases(turn, branch).includes(base),
    );
    if (closed.length === 0) return;
    const pull = pick(closed);
    await github.as(pick(HANDS)).reopen(pull.number);
    pull.model.setOpen(true);
  },
  'open the same head elsewhere': openAgain,
  'close, and open the same head anew': async (turn) => {
    await close({ ...turn, pull: upperPull(turn) ?? turn.pull });
    await openAgain(turn);
  },
  'close, and later open an earlier head': async (turn) => {
    await close({ ...turn, pull: upperPull(turn) ?? turn.pull });
    await turn.catchUp();
    pushEarlierHead(turn);
    await openAgain(turn);
  },
};

export const STACK_MOVES: Record<string, Move> = {
  'join the stack': async (turn) => {
    const [below, upper] = [lowerPull(turn), openInto(turn, 'lower')[0] ?? upperPull(turn)];
    if (!below?.model.isOpen() || !upper || turn.pulls.some((pull) => pull.stack)) return;
    if (upper.base !== 'lower') await retarget(turn, upper, 'lower', AUTHOR);
    stack(turn, below, upper);
  },
  'dissolve the stack': ({ github, pulls, sendsNoEvent }) => {
    const upper = pulls.find((pull) => pull.stack);
    if (!upper) return;
    github.unstack(upper.number);
    upper.stack = undefined;
    sendsNoEvent();
  },
  'push to the lower branch': (turn) => canPushLower(turn) && turn.pushLower(turn.headOf('lower').layers),
  'amend the lower branch': (turn) => {
    if (!canPushLower(turn)) return;
    turn.pushLower(turn.headOf('lower').layers.slice(0, -1));
    loseBase(turn, openInto(turn, 'lower'));
  },
  'merge the lower pull request': async (turn) => {
    const { github, tips, baseNamed, headOf } = turn;
    const below = lowerPull(turn);
    if (!below || (await github.as(AUTHOR).merge(below.number)).status !== 200) return;
    const { layers, rules } = baseNamed(below.base);
    tips[below.base]?.push({ sha: github.sha(below.base), layers: [...layers, ...headOf('lower').layers], rules });
    below.merged = true;
    below.model.setOpen(false);
    const above = openInto(turn, 'lower').filter((pull) => pull.stack);
    for (const pull of above) pull.base = below.base;
    loseBase(turn, above);
  },
};
