// WARRANT_HISTORIES=2000 plays more histories, and WARRANT_SEED other ones.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { botOn, handlesFor, onlyGates, POLICY, SMALL_BASE, SMALL_CHANGE, writesTo } from '../../bot/stage.ts';
import { type Sandbox, startSandbox } from '../../sandbox/index.ts';
import { AUTHOR, createModel } from './model.ts';
import { FIRST, FIRST_WORDING, MOVES, type Play, TEXT_MOVES, textOf } from './moves.ts';

const numRuns = Number(process.env.WARRANT_HISTORIES ?? 40);
const seed = Number(process.env.WARRANT_SEED ?? 1);

type Name = keyof typeof MOVES;
// Without these, most histories would be blocked from start to end and prove little.
const OFTEN: Name[] = ['label', 'label', 'approve', 'approve', 'approving review', 'unhold', 'delete a comment'];
const stepOf = (moves: Name[]) =>
  fc.record({
    move: fc.constantFrom(...moves),
    by: fc.constantFrom(
      'reviewer-a',
      'reviewer-a',
      'reviewer-a',
      'reviewer-b',
      'reviewer-b',
      AUTHOR,
      'triager',
      'agent',
    ),
    wait: fc.constantFrom(60, 60, 11, 10, 1, 0),
    choice: fc.nat(9),
    eventIsLost: fc.boolean(),
  });
type Step = ReturnType<typeof stepOf> extends fc.Arbitrary<infer T> ? T : never;

const APPROVAL: Step = { move: 'approve', by: 'reviewer-a', wait: 60, choice: 0, eventIsLost: true };
const EDITS = Object.keys(TEXT_MOVES) as Name[];
// An edit shows something only while an approval stands, so each history ends with an approval and edits.
const histories = fc
  .tuple(
    fc.array(stepOf([...(Object.keys(MOVES) as Name[]), ...OFTEN, ...OFTEN]), { maxLength: 15, size: 'max' }),
    fc.array(stepOf(EDITS), { minLength: 1, maxLength: 3 }),
  )
  .map(([steps, edits]) => [...steps, APPROVAL, ...edits]);

const policy = {
  plan_sources: ['description', 'issue'],
  modes: onlyGates('critical').modes,
  paired: [{ when: ['guarded.txt'], also: ['never.txt'] }],
};

async function playOn(github: Sandbox, steps: Step[], seen: { passes: number; blocks: number }) {
  github.as(AUTHOR).forcePush('release', 'main');
  const sha = github.as('agent').commit('fix', SMALL_CHANGE);
  const bot = botOn(github, 'actions', { cache: new Map() });
  await github.as(AUTHOR).openIssue({ body: textOf('issue', FIRST_WORDING) });
  const pull = await github.as(AUTHOR).open('fix', { body: textOf('description', FIRST_WORDING) });
  const pr = handlesFor(github, pull, bot);
  github.advance(60);
  const [strict, lenient] = [createModel(FIRST, true), createModel(FIRST, false)];
  const tell: Play['tell'] = (what) => [strict, lenient].forEach((model) => void what(model));
  const versions = { description: [FIRST_WORDING], issue: [FIRST_WORDING] };
  const play: Play = { pr, tell, versions, heads: [{ sha, change: FIRST }], comments: [], reviews: [], baseMoves: 0 };

  async function passes(): Promise<boolean> {
    const { state, outcome, report } = await pr.judge();
    expect(outcome.errors).toEqual([]);
    if (state === 'success') expect(lenient.passes(), 'a pass without a covering approval').toBe(true);
    else expect(strict.passes(), `an approved change is left blocked:\n${report}`).toBe(false);
    seen[state === 'success' ? 'passes' : 'blocks']++;
    return state === 'success';
  }

  for (const { move, by, wait, choice, eventIsLost } of steps) {
    github.advance(wait);
    // A comment that is gone before the bot ever saw it is beyond any rule.
    const spoils = move === 'delete a comment' || move === 'edit a comment';
    const wasBlocked = spoils && !(await passes());
    await MOVES[move](play, by, (options) => options[choice % options.length] as (typeof options)[number]);
    if (wasBlocked) expect(await passes(), `"${move}" turned the verdict green`).toBe(false);
    else if (!eventIsLost) await passes();
  }
  await passes();
  github.requests.length = 0;
  await passes();
  expect(writesTo(github), 'a repeated run wrote something').toEqual([]);
}

test('random histories pass exactly when an independent model says so', { timeout: numRuns * 20_000 }, async () => {
  const seen = { passes: 0, blocks: 0 };
  const property = fc.asyncProperty(histories, async (steps) => {
    const github = await startSandbox({ files: { ...SMALL_BASE, [POLICY]: stringify(policy) }, validate: false });
    await playOn(github, steps, seen).finally(() => github.close());
  });
  await fc.assert(property, { seed, numRuns });
  if (process.env.WARRANT_HISTORIES) console.info(seen);
  expect(Math.min(seen.passes, seen.blocks)).toBeGreaterThan(numRuns);
});
