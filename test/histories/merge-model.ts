// What may merge, in a repository with several bases and a stack. Like the model of one pull request, it knows nothing
// of the product, and nothing of results or their names.
import type { Layer, PullModel, Reading, Rules } from './pull-model.ts';

export interface Base {
  layers: Layer[];
  rules: Rules;
}

export interface Pull {
  number: number;
  branch: string;
  base: string;
  model: PullModel;
  merged?: boolean;
  stack?: { trunk: string; below: Pull };
}

/** The branch that a merge of it ends up in. */
export const trunkOf = ({ stack, base }: Pull) => stack?.trunk ?? base;

/** Those that a merge of it takes along, itself last. */
export const mergedWith = (pull: Pull) => (pull.stack && !pull.stack.below.merged ? [pull.stack.below, pull] : [pull]);

export function createMergeModel(baseNamed: (name: string) => Base) {
  const pulls: Pull[] = [];
  const open = () => pulls.filter(({ model }) => model.isOpen());
  /** The passes that the gate has had reason to give, and no chance yet to take back. */
  let earned: { branch: string; sha: string; trunk: string; forgotten?: boolean }[] = [];

  function passes(pull: Pull, reading: Reading): boolean {
    const { rules } = baseNamed(trunkOf(pull));
    const all = mergedWith(pull);
    const isOnTop = ({ model, base }: Pull, below?: Pull) =>
      below ? model.head().layers.at(-1)?.sha === below.model.head().sha : base === trunkOf(pull);
    const isReady = (each: Pull, at: number) =>
      each.model.isOpen() &&
      each.model.isClear(rules, baseNamed(each.base).layers, reading) &&
      isOnTop(each, all[at - 1]);
    return rules.advises || all.every(isReady);
  }

  /** GitHub cannot tell apart two pull requests of one head into one trunk, so both must pass. */
  const mayMerge = (pull: Pull, reading: Reading) =>
    open()
      .filter((other) => other.branch === pull.branch && trunkOf(other) === trunkOf(pull))
      .every((each) => passes(each, reading));

  const hasEarned = (pull: Pull) =>
    earned.some(({ sha, trunk }) => sha === pull.model.head().sha && trunk === trunkOf(pull));

  return {
    pulls,
    open,
    /** Once the gate has heard of everything. */
    mayMerge,
    /** Before that, a pass can stand only for this very head and trunk. */
    mayStillMerge: (pull: Pull) => mergedWith(pull).every(hasEarned),
    /** The gate will never hear of something, and may so never come back to a pass. */
    missEvent() {
      for (const pass of earned) pass.forgotten = true;
    },
    /** A pass may stay on a former head for as long as its branch passes into that trunk. */
    gateRan() {
      const passing = open().filter((pull) => mayMerge(pull, 'lenient'));
      const current = passing.map((pull) => ({
        branch: pull.branch,
        sha: pull.model.head().sha,
        trunk: trunkOf(pull),
      }));
      const stays = ({ branch, trunk, forgotten }: (typeof earned)[number]) =>
        forgotten || current.some((pass) => pass.branch === branch && pass.trunk === trunk);
      earned = [...earned.filter(stays), ...current];
    },
  };
}
