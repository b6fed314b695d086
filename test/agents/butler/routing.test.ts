import { expect, test } from 'vitest';
import { MAID_KINDS } from '../../../src/agents/butler/maids/registry.ts';
import { parsePolicy } from '../../../src/formats/policy/read.ts';
import { contractOf, Project, planOf, scripted, TASK } from './project.ts';

const worker = (entry = {}) => scripted('work()', entry);
const notStarted = (outcome: string, reason: string) => ({
  exit: 1,
  outcome,
  attempts: [],
  reason: expect.stringContaining(reason),
});

test('implement waits for the approval, and again once the plan has changed', async () => {
  const project = new Project(worker(), { approved: false });
  expect(await project.run()).toMatchObject({
    ...notStarted('awaiting_approval', 'approve-wait'),
    codes: ['approval_missing'],
  });
  project.warrant('approve', 'TASK-1', '--by', 'reviewer-a');
  project.write({ [`${TASK}/plan.md`]: `${planOf('standard')}- \`lib/**\`\n` });
  expect((await project.run()).codes).toEqual(['approval_stale']);
});

test('a light task needs no approval, unless its files have a higher floor', async () => {
  const project = new Project(worker(), { approved: false, files: { [`${TASK}/plan.md`]: planOf('light') } });
  expect((await project.run()).outcome).toBe('completion_candidate');
  project.write({ [`${TASK}/plan.md`]: `${planOf('light')}- \`src/auth/login.js\`\n` });
  expect(await project.run()).toMatchObject({ outcome: 'awaiting_approval', mode: 'standard' });
});

test.each([
  ['pace_hold', contractOf({}, { warrant_required: { calibration: { pace: 'hold' } } })],
  ['not_the_executor', contractOf({}, { actor: { type: 'ai', role: 'Observer' } })],
  ['contract_invalid', { [`${TASK}/contract.yml`]: 'transition_contract: [\n' }],
])('no Maid starts against a contract: %s', async (code, files) => {
  const result = await new Project(worker(), { files }).run();
  expect(result).toMatchObject(notStarted('obstructed', 'not ready'));
  expect(result.codes).toContain(code);
});

test('work at or below direct_up_to, or with no route, goes back to the Brain', async () => {
  const project = new Project(worker(), { route: { direct_up_to: 'standard' } });
  expect(await project.run()).toMatchObject(notStarted('brain_direct', 'direct_up_to'));
  expect(await project.run('--intent', 'review')).toMatchObject(notStarted('brain_direct', 'no route for `review`'));
});

test('the registry comes from the base, not from the branch', async () => {
  const project = new Project(worker(), { policy: { intent_maid_routes: {} } });
  const policy = project
    .read('.github/warrant.yml')
    .replace('routes: {}', 'routes: { implement: { maids: [worker] } }');
  project.write({ '.github/warrant.yml': policy }).commit();
  expect((await project.run()).outcome).toBe('brain_direct');
});

test('no Maid starts where nothing could verify its work', async () => {
  const result = await new Project(worker(), { policy: { verification_profiles: {} } }).run();
  expect(result).toMatchObject({ attempts: [], codes: ['no_verification_profile'] });
});

test('a research Maid starts only when its execution profile is named', async () => {
  const project = new Project(worker(), {
    others: { trial: worker({ adoption: 'research', execution_profile: 'pilot' }) },
  });
  expect(await project.run('--maid', 'trial')).toMatchObject(notStarted('brain_direct', '--execution-profile pilot'));
  expect(await project.run('--execution-profile', 'pilot')).toMatchObject({ exit: 0, maid: 'trial' });
});

test('a Maid with limited adoption works only on the routes that list it', async () => {
  const limited = { adoption: 'limited_adoption' };
  const project = new Project(worker(limited), { others: { other: worker(limited) } });
  expect(await project.run('--maid', 'other')).toMatchObject(notStarted('brain_direct', 'limited adoption'));
  expect((await project.run()).exit).toBe(0);
});

test.each([
  [{ model: 'gpt-5_mini' }, 'not allowed in critical mode'],
  [{ model_profile: 'gpt-5_mimi' }, 'does not exist'],
])('a Maid with %o is barred from a critical task', async (entry, reason) => {
  const setting = { intent: 'review', files: { [`${TASK}/plan.md`]: planOf('critical') } };
  expect(await new Project(worker(entry), setting).run('--intent', 'review')).toMatchObject(
    notStarted('brain_direct', reason),
  );
});

test.each([
  [['--maid', 'constructor'], 'has no Maid `constructor`'],
  [['--execution-profile', 'pilot'], 'has no execution profile `pilot`'],
  [['--intent', 'deploy'], 'Allowed choices are classify'],
])('%j is refused before anything starts', async (args, said) => {
  const { exit, stderr } = await new Project(worker(), { approved: false }).start(...args).ended;
  expect([exit, stderr]).toEqual([2, expect.stringContaining(said)]);
});

test.each([
  ['intent_maid_routes:\n  implement: { maids: [gose] }', '`gose` is not in `maid_registry`.'],
  ['intent_maid_routes:\n  implemnt: { maids: [] }', '`implemnt` is not an intent.'],
  ['intent_maid_routes:\n  plan: { maids: [], verification_profile: x }', '`x` is not in `verification_profiles`.'],
  ['maid_registry:\n  a: { kind: script }', 'The Maid `a` names no program to start.'],
  ['maid_registry:\n  a: { kind: gemini, adoption: research }', 'no `execution_profile`'],
  ['maid_registry:\n  a: { kind: gemini, env: [KEY=value] }', '`maid_registry.a.env[0]`'],
])('a policy is invalid with %j', (text, cause) => {
  expect(parsePolicy('warrant.yml', text)).toMatchObject({
    problems: [{ line: 2, cause: expect.stringContaining(cause) }],
  });
});

test('the Goose preset passes provider and model on, and makes Goose ask', () => {
  expect(MAID_KINDS.goose({ kind: 'goose', provider: 'ollama', model: 'qwen3' })).toEqual({
    protocol: 'acp',
    command: ['goose', 'acp', '--with-builtin', 'developer'],
    env: { GOOSE_MODE: 'approve', GOOSE_PROVIDER: 'ollama', GOOSE_MODEL: 'qwen3' },
  });
});
