// What people, agents and CI do to the pull requests of a load run, and what that entitles each head to.
import { createHash } from 'node:crypto';
import type { Sandbox } from '../../test/sandbox/index.ts';
import { finishedChange, TASK } from '../../test/support/example.ts';

const APPROVED = 'brain:approved';
const HOLD = 'brain:hold';

export interface Change {
  number: number;
  branch: string;
  /** Whether its files meet every gate, so that an approval is all that it lacks. */
  sound: boolean;
}

export interface People {
  pulls: Change[];
  /** For each head that has had its warrant: how many results had been published by then. */
  warrantedFrom: Map<string, number>;
  /** Opens a pull request until there are enough, and then does something to one. */
  act(): Promise<unknown>;
}

/** Numbers from 0 up to but not including `below`, the same for each seed. */
export function seeded(seed: number): (below: number) => number {
  let draws = 0;
  return (below) => createHash('sha1').update(`${seed} ${draws++}`).digest().readUInt32BE(0) % below;
}

export function people(github: Sandbox, count: number, draw: (below: number) => number): People {
  const [agent, brain, triager] = [github.as('agent'), github.as('reviewer-a'), github.as('triager')];
  const pulls: Change[] = [];
  const warrantedFrom = new Map<string, number>();
  let edits = 0;

  const has = ({ number }: Change, label: string): boolean => github.labels(number).includes(label);
  // Content that no other head has, so that no approval carries over.
  const edit = ({ branch }: Pick<Change, 'branch'>, path: string): string =>
    agent.commit(branch, { [path]: `Edit ${++edits}.\n` });

  function approving(how: (pull: Change) => Promise<unknown>): (pull: Change) => Promise<unknown> {
    return (pull) => {
      github.advance(30);
      const head = github.sha(pull.number);
      if (pull.sound && !warrantedFrom.has(head)) warrantedFrom.set(head, github.published.length);
      return how(pull);
    };
  }

  /** Of every four, two are small, one is standard with its task, and one touches a guarded path with no plan. */
  async function open(): Promise<void> {
    const kind = pulls.length % 4;
    const branch = `change-${pulls.length + 1}`;
    if (kind === 2) agent.commit(branch, finishedChange());
    edit({ branch }, ['note.txt', 'note.txt', `${TASK}/notes.md`, 'src/auth/rules.txt'][kind] as string);
    pulls.push({ number: await agent.open(branch), branch, sound: kind !== 3 });
  }

  async function push(pull: Change): Promise<void> {
    github.advance(30);
    // In a standard change, new code makes the evidence stale.
    if (pull.number % 4 === 3) pull.sound = false;
    edit(pull, 'note.txt');
  }

  const byLabel = approving(async (pull) => {
    if (has(pull, APPROVED)) await triager.unlabel(pull.number, APPROVED);
    await brain.label(pull.number, APPROVED);
  });
  const steps: [weight: number, step: (pull: Change) => Promise<unknown>][] = [
    [2, push],
    [2, byLabel],
    [1, approving(({ number }) => brain.comment(number, '/warrant approve'))],
    [1, approving(({ number }) => brain.review(number))],
    [1, ({ number }) => triager.label(number, APPROVED)],
    [1, async (pull) => has(pull, APPROVED) && brain.unlabel(pull.number, APPROVED)],
    [
      1,
      async (pull) => (has(pull, HOLD) ? brain.unlabel(pull.number, HOLD) : draw(2) && brain.label(pull.number, HOLD)),
    ],
    [4, ({ number }) => github.asApp('some-ci').check(number, 'lint')],
    [4, ({ number }) => triager.comment(number, 'How is this going?')],
  ];
  const lots = steps.flatMap(([weight, step]) => Array.from({ length: weight }, () => step));

  return {
    pulls,
    warrantedFrom,
    act: (): Promise<unknown> =>
      pulls.length < count ? open() : (lots[draw(lots.length)] as typeof push)(pulls[draw(count)] as Change),
  };
}
