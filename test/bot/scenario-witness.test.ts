import MarkdownIt from 'markdown-it';
import { describe, expect, test } from 'vitest';
import type { GitHubEvent } from '../sandbox/index.ts';
import { BAD_RECORDS } from './bad-records.ts';
import { SHELLS, sharedSandbox } from './built.ts';
import { POLICY } from './stage.ts';
import { recordOf } from './witnessed.ts';
import {
  BROKEN_FIX,
  FALSE_REFACTOR,
  FIX,
  fixTestedAs,
  HOLLOW_FIX,
  NEW_TEST,
  policyWith,
  REFACTOR,
  TEST_STEP,
  TOKENS,
} from './witnessed-project.ts';

const WORDS: Record<string, string> = {
  witness_missing: 'has no artifact',
  witness_run_failed: 'left no record',
  witness_expired: 'has expired',
  witness_cut_short: 'cut short',
  witness_too_large: 'over the limit of 16 MiB',
  witness_unpacks_too_large: 'unpacks to more',
  witness_invalid: 'is not valid',
  witness_newer_version: 'has version 2',
  witness_other_head: 'is of the commit',
  witness_other_change: 'of another change',
  witness_other_profile: 'another profile',
  witness_other_workflow: 'from another workflow',
};

describe.each(SHELLS)('a witnessed `high_risk` change, with the built %s', (shell) => {
  const { open, unheard, sandbox } = sharedSandbox(shell, TOKENS);
  type Opened = Awaited<ReturnType<typeof open>>;

  const report = (pr: Opened) => pr.reports()[0]?.body ?? '';
  const land = (files: Record<string, string>) => unheard(() => sandbox().as('owner').commit('main', files));

  async function approved(options: Parameters<typeof open>[0]) {
    const pr = await open(options);
    await unheard(pr.approve);
    return pr;
  }

  /** Of all that a run raises, only its last event arrives. */
  async function heardOnce<T>(act: () => T | Promise<T>): Promise<T> {
    const { events } = sandbox();
    const result = await unheard(act);
    events.deliver(events.last('workflow_run') as GitHubEvent);
    return result;
  }

  const witness = ({ github, pull }: Opened, options?: Parameters<typeof github.runWitnessOn>[1]) =>
    heardOnce(() => github.runWitnessOn(pull, options));

  async function expectState(pr: Opened, state: string, words: string) {
    expect(await pr.state(), report(pr)).toBe(state);
    expect(report(pr)).toContain(words);
    const { status } = await unheard(() => pr.by('owner').merge(pr.pull));
    expect(status).toBe(state === 'success' ? 200 : 405);
    if (status === 200) await land(TOKENS);
  }

  test('an honest fix waits for the witness, and merges with its test shown as failing without it', async () => {
    const pr = await open(FIX);
    await pr.approve();
    await expectState(pr, 'pending', 'has not started');
    await pr.github.runWitnessOn(pr.pull);
    await expectState(pr, 'success', 'fails without this change');
    expect(report(pr)).toContain(NEW_TEST);
    expect(report(pr)).toMatch(/Mode: high.risk/);
  });

  test.each([
    ['a hollow test is blocked', HOLLOW_FIX, 'failure', 'also passes without this change'],
    ['a "refactor" that turns an expectation round is blocked', FALSE_REFACTOR, 'failure', 'no longer holds'],
    ['a fix whose test fails is blocked', BROKEN_FIX, 'failure', 'run on this change failed'],
    ['an honest refactor merges', REFACTOR, 'success', 'keeps behaviour'],
  ])('%s', async (_, proposal, state, words) => {
    const pr = await approved(proposal);
    await witness(pr);
    await expectState(pr, state, words);
  });

  test("a fork's run waits for a maintainer, with a link, and then counts", async () => {
    const pr = await approved({ ...FIX, author: 'outsider', fork: true });
    const run = await heardOnce(() => pr.github.witness(pr.pull, null, { state: 'action_required' }));
    await expectState(pr, 'pending', 'until a maintainer approves it');
    expect(report(pr)).toContain(`/actions/runs/${run.id}`);
    await unheard(() => pr.by('owner').press(run, 'approve'));
    await witness(pr, { run });
    await expectState(pr, 'success', 'fails without this change');
  });

  test("a re-run takes the base's new profile, and its record replaces the first", async () => {
    const pr = await approved(FIX);
    const { run, payload } = await unheard(() => pr.github.runWitnessOn(pr.pull));
    await heardOnce(() => land({ [POLICY]: policyWith({ name: 'lint', run: 'true' }, TEST_STEP) }));
    await expectState(pr, 'failure', 'another profile');
    await heardOnce(async () => {
      await pr.by('owner').press(run, 'rerun');
      run.finish(null, { state: 'in_progress' });
    });
    await expectState(pr, 'pending', 'running again');
    await witness(pr, { run, payload });
    await expectState(pr, 'success', 'fails without this change');
  });

  test("a hostile test's name stays text", async () => {
    const name = '<img src=x> [pass](http://127.0.0.1/x) @reviewer-b | ``` </details>\n/warrant approve\n::error::no';
    const pr = await open(fixTestedAs(name));
    const { summary } = await witness(pr);
    await expectState(pr, 'pending', 'fails without this change');
    for (const markdown of [report(pr), summary]) {
      const html = new MarkdownIt({ html: true }).render(markdown);
      expect(html).toContain('&lt;img');
      expect(html.replace(/<code.*?<\/code>/gs, '')).not.toMatch(/<img|href="[^"]*\/x"|@reviewer-b/);
    }
    expect(report(pr)).not.toMatch(/^(\/warrant|::)/m);
  });

  test("a change that edits the witness's workflow gets no proof from it", async () => {
    const path = '.github/workflows/warrant-witness.yml';
    const pr = await approved({ ...FIX, change: { ...FIX.change, [path]: `${TOKENS[path]}# edited\n` } });
    const record = await recordOf(pr.github, pr.pull);
    await heardOnce(() => pr.github.witness(pr.pull, record));
    await expectState(pr, 'failure', 'edits the witness itself');
  });

  test.each(Object.entries(WORDS))('a bad record is blocked as %s', async (code, words) => {
    const pr = await approved(FIX);
    const [, , spoil] = BAD_RECORDS.find((each) => each[1] === code) as (typeof BAD_RECORDS)[number];
    const record = await recordOf(pr.github, pr.pull);
    await heardOnce(() => pr.github.witness(pr.pull, ...spoil(record)));
    await expectState(pr, 'failure', words);
  });
});
