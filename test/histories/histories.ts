// Random histories: how a repository starts, and what then happens in it.
import fc from 'fast-check';
import { BASE_MOVES, PUSHES, STACK_MOVES } from './branch-moves.ts';
import { ACTS, SPOILING_MOVES, TEXT_MOVES } from './people-moves.ts';
import { AUTHOR, BASES, type Move } from './repository.ts';

export interface Start {
  gate: 'action' | 'app';
  /** The policy of the unprotected branches. */
  lax: 'advise' | 'lax';
  /** Of the lowest pull request. */
  base: string;
  /** Whether `fix` is built on a second pull request, and whether the two are a stack. */
  shape: 'alone' | 'on top' | 'stacked';
  approved: 'both' | 'fix' | 'neither';
  /** A reviewer's step that pushes is their own push, where it is otherwise the agent's. */
  reviewersPush?: boolean;
}

export interface Step {
  move: string;
  by: string;
  /** Seconds since the step before. */
  wait: number;
  /** Decides every choice within the move, that of the pull request first. */
  choice: number;
  /** Late ones come with those of the next step that is handled. */
  events: 'handled' | 'late' | 'lost';
}

export interface History {
  start: Start;
  steps: Step[];
}

export const MOVES: Record<string, Move> = {
  ...ACTS,
  ...SPOILING_MOVES,
  ...TEXT_MOVES,
  ...PUSHES,
  ...BASE_MOVES,
  ...STACK_MOVES,
};

const MOST_STEPS = 8;
// Without these, most histories would be blocked from their second step on and prove little.
const OFTEN = ['approve', 'approve', 'label', 'approving review', 'approving review', 'unhold', 'retarget', 'reopen'];
const PEOPLE = ['reviewer-a', 'reviewer-a', 'reviewer-a', 'reviewer-b', 'reviewer-b', AUTHOR, 'triager', 'agent'];

function historyOf(shape: Start['shape']): fc.Arbitrary<History> {
  const alone = Object.keys(MOVES).filter((name) => !(name in STACK_MOVES));
  const ofStack = shape === 'alone' ? [] : [...Object.keys(STACK_MOVES), 'join the stack'];
  const often = [...OFTEN, ...ofStack];
  const step = fc.record<Step>({
    move: fc.constantFrom(...alone, ...Object.keys({ ...PUSHES, ...BASE_MOVES }), ...often, ...often),
    by: fc.constantFrom(...PEOPLE),
    wait: fc.constantFrom(60, 60, 60, 11, 10, 1, 0),
    choice: fc.nat(99_999),
    events: fc.oneof(
      { weight: 14, arbitrary: fc.constant('handled') },
      { weight: 5, arbitrary: fc.constant('late') },
      { weight: 1, arbitrary: fc.constant('lost') },
    ),
  });
  const start = fc.record<Start>({
    gate: fc.constantFrom('action', 'app'),
    lax: fc.constantFrom('advise', 'lax'),
    base: fc.constantFrom('main', 'main', 'main', 'release', ...BASES),
    shape: fc.constant(shape),
    approved: fc.constantFrom('both', 'both', 'both', 'fix', 'neither'),
  });
  return fc.record({ start, steps: fc.array(step, { minLength: 2, maxLength: MOST_STEPS, size: 'max' }) });
}

/** Each starts with a push, most often a reviewer's. */
export function withReviewersPushing(histories: History[]): History[] {
  const pushes = Object.keys(PUSHES);
  return histories.map(({ start, steps }) => {
    const first = steps[0] as Step;
    const push = { ...first, move: pushes[first.choice % pushes.length] as string, wait: 60 };
    return { start: { ...start, reviewersPush: true }, steps: [push, ...steps] };
  });
}

export function randomHistories(seed: number, count: number): History[] {
  const shapes = (['alone', 'alone', 'alone', 'on top', 'stacked'] as const).map(historyOf);
  return fc.sample(fc.oneof(...shapes), { seed, numRuns: count, unbiased: true });
}
