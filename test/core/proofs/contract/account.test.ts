import { describe, expect, it } from 'vitest';
import { FOLDER, judged } from '../../../support/facts.ts';

const RESULT = `${FOLDER}/result.json`;
const resultText = (result: object) =>
  JSON.stringify({ relied_on: [], inferences: [], obstructions: [], ...result }, null, 1);
const reporting = (result: object, contract: object = {}) =>
  judged({ contract: { actor: { type: 'ai' }, ...contract }, records: { 'result.json': resultText(result) } });

describe('result.json', () => {
  it('is required with code from an ai alone', async () => {
    expect((await judged({ contract: { actor: { type: 'ai' } } })).breaches).toEqual(['result_missing actor.type']);
    expect((await judged({ contract: { actor: { type: 'tool' } } })).status).toBe('pass');
  });

  it("is reported as the author's own account", async () => {
    const { status, clauses, verdict } = await reporting({});
    expect(status).toBe('pass');
    expect(verdict.reasoning_path.find(({ gate }) => gate === 'contract')?.because).toContain(
      "the author's own account",
    );
    expect(clauses.find(({ field }) => field.endsWith('may_infer'))?.because).toContain("the author's own account");
  });

  it('gets the line of what is wrong with it', async () => {
    const { obstructions } = await reporting({ inferences: [{ text: 'An hour is meant', committed: false }] });
    expect(obstructions).toMatchObject([{ code: 'result_invalid', paths: [RESULT], line: 4 }]);
  });

  it('vouches for nothing if an earlier change wrote it', async () => {
    const contract = { projection_required: { required_fields: ['impact'] } };
    const { notes, clause } = await judged({ contract, base: { [RESULT]: resultText({ impact: 'none' }) } });
    expect(clause('projection_required.required_fields[0]')).toBe('for_brain');
    expect([notes, clause('uncertainty_handling.may_infer')]).toEqual([['result_reused'], 'for_brain']);
  });
});

describe('context sources', () => {
  const context_sources = {
    allowed: [
      { ref: 'docs/', reliance: 'allowed' },
      { ref: 'logs/', reliance: 'consult_only' },
      { ref: 'logs/summary.md', reliance: 'allowed' },
    ],
    excluded: [{ ref: 'docs/old.md', reason: 'superseded' }, 'https://example.com/wiki'],
  };
  const relyingOn = (ref: unknown) => reporting({ relied_on: [ref] }, { contract: { context_sources } });

  it.each([
    ['docs/tokens.md', []],
    ['logs/summary.md', []],
    [{ ref: 'logs/a/b.log' }, ['source_consult_only contract.context_sources.allowed[1]']],
    ['docs/old.md', ['source_excluded contract.context_sources.excluded[0]']],
    ['./docs/x/../Old.md#expiry', ['source_excluded contract.context_sources.excluded[0]']],
    ['docs\\old.md:12', ['source_excluded contract.context_sources.excluded[0]']],
    ['`docs/old.md` (the second table)', ['source_excluded contract.context_sources.excluded[0]']],
    ['/home/me/repo/docs/old.md', ['source_excluded contract.context_sources.excluded[0]']],
    ['docs/tokens.md and logs/a.log.', ['source_consult_only contract.context_sources.allowed[1]']],
    ['https://example.com/wiki/tokens', ['source_excluded contract.context_sources.excluded[1]']],
  ])('relying on %j gives %j', async (ref, breaches) => {
    expect(await relyingOn(ref)).toMatchObject({ breaches, notes: [] });
  });

  it('keep a file for consulting only, though a wider glob may be relied on', async () => {
    const allowed = [{ ref: 'docs/**/*.md', reliance: 'allowed' }, 'docs/a.md'];
    const { breaches } = await reporting({ relied_on: ['docs/a.md'] }, { contract: { context_sources: { allowed } } });
    expect(breaches).toEqual(['source_consult_only contract.context_sources.allowed[1]']);
  });

  it('in prose are never shown as held', async () => {
    const contract = { context_sources: { excluded: ['Anything on the old wiki', 'Slack', 'docs/old.md'] } };
    const { clause } = await reporting({ relied_on: ['a thread in Slack'] }, { contract });
    const statuses = [0, 1, 2].map((index) => clause(`contract.context_sources.excluded[${index}]`));
    expect(statuses).toEqual(['for_brain', 'for_brain', 'held']);
  });

  it('get a note for one that the contract does not list', async () => {
    expect(await relyingOn('blog.md')).toMatchObject({ status: 'pass', notes: ['source_unlisted'] });
  });
});

describe('an inference', () => {
  it.each([
    [{ may_infer: true }, {}, []],
    [{ may_infer: true, may_commit_inference: true }, { committed: true }, []],
    [{}, {}, ['inference_forbidden uncertainty_handling.may_infer']],
    [{ may_infer: true }, { committed: true }, ['inference_committed uncertainty_handling.may_commit_inference']],
    [
      { may_infer: true },
      { affects_transition: true },
      ['inference_affects_transition uncertainty_handling.if_affects_transition'],
    ],
    [{ may_infer: true, otherwise: 'stop_as_obstruction' }, {}, ['inference_stops uncertainty_handling.otherwise']],
  ])('under %j, marked %j, gives %j', async (uncertainty_handling, marks, breaches) => {
    const inferences = [{ text: 'An hour is meant', committed: false, affects_transition: false, ...marks }];
    expect((await reporting({ inferences }, { uncertainty_handling })).breaches).toEqual(breaches);
  });
});

describe('an obstruction', () => {
  const whole = {
    reason: 'The schema must change',
    affected_contract_field: 'contract',
    next_needed_decision: 'Migrate?',
  };

  it("is the Brain's move until it is resolved", async () => {
    expect((await reporting({ obstructions: [whole] })).obstructions).toMatchObject([
      { code: 'obstruction_open', owner: 'brain', next_needed_decision: expect.stringContaining('Migrate?') },
    ]);
    expect((await reporting({ obstructions: [{ ...whole, resolved: true }] })).status).toBe('pass');
  });

  it('needs the fields that the contract names', async () => {
    const obstructions = [{ ...whole, resolved: true, owner: ' ' }];
    const { breaches } = await reporting({ obstructions }, { obstruction_handling: { required_fields: ['owner'] } });
    expect(breaches).toEqual(['obstruction_incomplete obstruction_handling.required_fields']);
  });
});

describe('a required field of the projection', () => {
  const FIELD = 'projection_required.required_fields[0]';
  const contract = { projection_required: { required_fields: ['Roll-out plan'] } };
  const HANDOFF = '## Roll-out Plan\n\nOne region first.\n';

  it.each([
    [{ records: { 'handoff.md': HANDOFF } }, 'held'],
    [{ records: { 'result.json': resultText({ rollout_plan: 'One region first.' }) } }, 'held'],
    [{ records: { 'handoff.md': '## Results\n\nFine.\n\n## Roll-out plan\n' } }, 'breached'],
    [{ records: { 'result.json': resultText({ rollout_plan: '' }) } }, 'breached'],
    [{ base: { [`${FOLDER}/handoff.md`]: HANDOFF } }, 'breached'],
  ])('is a filled section or key that this change writes (%#)', async (scene, status) => {
    expect((await judged({ contract, ...scene })).clause(FIELD)).toBe(status);
  });
});
