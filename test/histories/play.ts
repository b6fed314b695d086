// Plays a history on the sandbox, and tries to merge after each step: at once, and again when the gate has run.
import type { InProcessSandbox } from '../sandbox/in-process.ts';
import type { GitHubEvent } from '../sandbox/index.ts';
import { checkMergeable } from '../sandbox/state/merging.ts';
import { Refusal } from '../sandbox/state/model.ts';
import { pullNumbered } from '../sandbox/state/pulls.ts';
import { stack } from './branch-moves.ts';
import { GATES } from './gates.ts';
import { type History, MOVES, type Start, type Step } from './histories.ts';
import { mergedWith, type Pull, trunkOf } from './merge-model.ts';
import { SPOILING_MOVES } from './people-moves.ts';
import { createRepository, FIRST, firstFiles, GATED, LAX, type Repository, type Turn } from './repository.ts';

export interface Series {
  next(files: ReturnType<typeof firstFiles>): InProcessSandbox;
}

export const noFigures = () => ({
  steps: 0,
  mergesTried: 0,
  mergesAllowed: 0,
  /** Of the merges tried, those before the gate had heard of everything. */
  triedEarly: 0,
  allowedEarly: 0,
  /** Results on bases that do not require one. */
  resultsCompared: 0,
});

export type Figures = ReturnType<typeof noFigures>;

export class Fault extends Error {
  readonly kind: 'wrong pass' | 'wrong block' | 'other';

  constructor(kind: Fault['kind'], what: string) {
    super(`${kind}: ${what}`);
    this.kind = kind;
  }
}

/** Asks the branch's rules as the merge route does, and merges nothing, so that the history can go on. */
function rulesAllow({ world }: InProcessSandbox, { number }: Pull): boolean {
  try {
    checkMergeable(world, pullNumbered(world, number));
    return true;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

/** Each choice uses up a part of the number. */
function picker(choice: number): Turn['pick'] {
  let left = choice;
  return <T>(options: T[]) => {
    const chosen = options[left % options.length] as T;
    left = Math.floor(left / options.length);
    return chosen;
  };
}

async function openFirstPulls(repository: Repository, { base, shape, approved }: Start): Promise<void> {
  const { github, pulls, open, pushLower, pushFix, headOf } = repository;
  if (shape !== 'alone') pushLower([]);
  const below = shape === 'alone' ? undefined : await open('lower', base);
  pushFix(FIRST, below ? headOf('lower').layers : []);
  const upper = await open('fix', below ? 'lower' : base);
  if (below && shape === 'stacked') stack(repository, below, upper);
  github.advance(60);
  for (const { number, model } of { both: pulls, fix: [upper], neither: [] }[approved]) {
    await github.as('reviewer-a').label(number, 'brain:approved');
    model.grant('approval', 'reviewer-a');
  }
}

/** Throws a `Fault` where the gate and the model disagree. */
async function play(series: Series, { start, steps }: History, figures: Figures): Promise<void> {
  const github = series.next(firstFiles(LAX[start.lax]));
  const repository = await createRepository(github, LAX[start.lax]);
  const { model, pulls } = repository;
  const gate = GATES[start.gate](github);
  const waiting: GitHubEvent[] = [];
  let hasMissed = false;

  const describe = (pull: Pull) => `pull request ${pull.number} into ${trunkOf(pull)}`;
  const isGated = (pull: Pull) => GATED.includes(trunkOf(pull));
  const shown = (pull: Pull) =>
    github.result(pull.number, trunkOf(pull) === 'main' ? 'warrant' : `warrant@${trunkOf(pull)}`);
  const isGreen = (pull: Pull) => (isGated(pull) ? rulesAllow(github, pull) : shown(pull)?.state === 'success');

  function miss(): void {
    hasMissed = true;
    model.missEvent();
  }

  function countMerge(allowed: boolean, isEarly: boolean): void {
    figures.mergesTried++;
    figures.mergesAllowed += Number(allowed);
    figures.triedEarly += Number(isEarly);
    figures.allowedEarly += Number(isEarly && allowed);
  }

  /** GitHub asks those below in a stack for their passes too, and no gate could stand in for that before it has run. */
  function tryEarly(): void {
    for (const pull of model.open().filter(isGated)) {
      const allowed = mergedWith(pull).every(isGreen);
      countMerge(allowed, true);
      if (allowed && !model.mayStillMerge(pull))
        throw new Fault(
          'wrong pass',
          `${describe(pull)} merges, before the gate has run, on a pass that is not its own`,
        );
    }
  }

  /** The top of a stack must now hold those below by itself. No workflow listens for pushes to `lower`. */
  function tryAfterGate(): void {
    for (const pull of model.open().filter((each) => trunkOf(each) !== 'lower')) {
      const allowed = isGreen(pull);
      if (isGated(pull)) countMerge(allowed, false);
      else figures.resultsCompared++;
      if (allowed === model.mayMerge(pull, allowed ? 'lenient' : 'strict')) continue;
      throw new Fault(allowed ? 'wrong pass' : 'wrong block', `${describe(pull)} shows "${shown(pull)?.title}"`);
    }
  }

  function takeEvents(fate: Step['events']): void {
    for (const event of github.events.splice(0)) {
      if (fate !== 'lost' && gate.hears(event)) waiting.push(event);
      else miss();
    }
  }

  async function runGate(sweeps: boolean): Promise<void> {
    await gate.handle(waiting.splice(0));
    if (sweeps) await gate.sweep();
    hasMissed &&= !sweeps;
    model.gateRan();
    if (hasMissed) tryEarly();
    else tryAfterGate();
  }

  async function catchUp(): Promise<void> {
    takeEvents('handled');
    if (hasMissed || waiting.length > 0) await runGate(hasMissed);
  }

  async function take({ move, by, wait, choice, events }: Step): Promise<void> {
    github.advance(wait);
    const spoils = move in SPOILING_MOVES;
    if (spoils) await catchUp();
    const blocked = spoils ? model.open().filter((pull) => trunkOf(pull) !== 'lower' && !isGreen(pull)) : [];
    const pick = picker(choice);
    // Mostly the latest open one, and at times any that has not merged.
    const latest = pulls.findLast((pull) => pull.model.isOpen()) ?? pulls.at(-1);
    const pull = pick([latest, latest, ...pulls.filter(({ merged }) => !merged)]) as Turn['pull'];
    repository.pusher.login = start.reviewersPush && by.startsWith('reviewer-') ? by : 'agent';
    await MOVES[move]?.({ ...repository, pull, by, pick, catchUp, sendsNoEvent: miss });
    figures.steps++;
    takeEvents(events);
    tryEarly();
    if (events !== 'handled' && !spoils) return;
    // Once something was missed, the schedule comes by after half of the steps.
    await runGate(hasMissed && (spoils || pick([true, false])));
    const freed = blocked.find(isGreen);
    if (freed) throw new Fault('wrong pass', `"${move}" turned ${describe(freed)} green`);
  }

  await openFirstPulls(repository, start);
  // The gate is installed only now.
  github.events.length = 0;
  await runGate(true);
  for (const step of steps) await take(step);
  await catchUp();
  // Only in some histories, since sweeps take time.
  if (steps.at(-1)?.wait === 0) {
    await gate.sweep();
    github.writes.length = 0;
    await gate.sweep();
    if (github.writes.length > 0) throw new Fault('other', `a repeated run wrote ${github.writes}`);
  }
  if (github.violations.length > 0) throw new Fault('other', github.violations.join('\n'));
}

export function faultIn(series: Series, history: History, figures = noFigures()): Promise<Fault | undefined> {
  return play(series, history, figures).then(
    () => undefined,
    (error) => (error instanceof Fault ? error : new Fault('other', error.stack)),
  );
}

/** The fault, and the history without the steps that it does not need. */
export async function explain(series: Series, { start, steps }: History, found: Fault): Promise<string> {
  let [kept, fault] = [steps, found];
  for (const step of [...steps.toReversed(), ...steps]) {
    const fewer = kept.filter((each) => each !== step);
    const again = fewer.length < kept.length ? await faultIn(series, { start, steps: fewer }) : undefined;
    if (again?.kind === found.kind) [kept, fault] = [fewer, again];
  }
  return [fault.message, ...[start, ...kept].map((each) => `  ${JSON.stringify(each)}`)].join('\n');
}
