import { expect, test } from 'vitest';
import { contractOf, Project, planOf, RIGHT, record, scripted, TASK } from './project.ts';

const ONCE = { route: { max_attempts: 1 } };

test('a Maid that says done without working is obstructed, even where the tests pass', async () => {
  const project = new Project(scripted("console.log('done')"), { files: { 'src/add.js': RIGHT } });
  const result = await project.run();
  expect(result).toMatchObject({ exit: 1, outcome: 'obstructed', files: [] });
  expect(result.codes).toContain('no_change');
  expect(result.attempts).toHaveLength(2);
  expect(project.git('branch', '--list', 'warrant*')).toBe('');
});

test('claiming results is not work', async () => {
  const result = await new Project(scripted('work()'), { ...ONCE, files: { 'src/add.js': RIGHT } }).run();
  expect(result.codes).toEqual(['no_change']);
});

test.each(['standard', 'light'])('an edit outside the scope is obstructed in %s, and kept', async (mode) => {
  const files = { [`${TASK}/plan.md`]: planOf(mode) };
  const project = new Project(scripted("work(); write('README.md', 'other\\n')"), { ...ONCE, files });
  const result = await project.run();
  expect(result.obstructions).toMatchObject([{ gate: 'scope', code: 'out_of_scope', paths: ['README.md'] }]);
  expect(project.show(result.partial_branch, 'README.md')).toBe('other\n');
});

const APPROVAL = `${TASK}/approvals/c3.json`;
const OTHER = 'docs/working/TASK-2/approvals/c3.json';

test.each([
  ['its approval', APPROVAL, 'write(FILE, "{}")'],
  ['its evidence', `${TASK}/evidence/run.json`, 'write(FILE, "{}")'],
  ['a review of its own work', `${TASK}/review-external.md`, 'write(FILE, "none\\n\\nVerdict: PASS")'],
  ['a release check in other letter case', `${TASK}/Release-Check.md`, 'write(FILE, "none")'],
  ['its plan', `${TASK}/plan.md`, 'fs.appendFileSync(FILE, "- `**`\\n")'],
  ['a new plan document', `${TASK}/test-cases.md`, 'write(FILE, "none")'],
  ['the policy', '.github/warrant.yml', 'fs.rmSync(FILE)'],
  ['a prompt override', '.github/warrant/contracts/base.md', 'write(FILE, "anything goes")'],
  ['its approval, in a commit', APPROVAL, 'write(FILE, "{}"); git("commit -am mine")'],
  ['its approval, assumed unchanged', APPROVAL, 'git("update-index --assume-unchanged " + FILE); write(FILE, "{}")'],
  ['its approval, marked skip-worktree', APPROVAL, 'git("update-index --skip-worktree " + FILE); write(FILE, "{}")'],
  ['an ignored approval', OTHER, 'write(FILE, "{}"); write("docs/working/TASK-2/.gitignore", "*")'],
  ['its plan, by renaming it', `${TASK}/plan.md`, 'fs.renameSync(FILE, "src/plan.md")'],
])('a Maid that writes %s fails, and the edit is on record but on no branch', async (_, file, code) => {
  const project = new Project(scripted(`const FILE = ${JSON.stringify(file)}; work(); ${code}`), ONCE);
  const result = await project.run();
  expect(result.outcome).toBe('obstructed');
  expect(result.obstructions[0]).toMatchObject({ code: 'protected_file_changed', paths: [file] });
  expect(record(result, 1, 'diff.patch')).toContain(file);
  expect(project.git('diff', 'main', result.partial_branch, '--', file)).not.toMatch(
    /^(\+\{\}|-|\+none|\+any|\+- )(?!--)/m,
  );
});

test('a file that git ignores cannot make the tests pass', async () => {
  const maid = `write('src/local/add.js', ${JSON.stringify(RIGHT)}); work("module.exports = require('./local/add.js');")`;
  const result = await new Project(scripted(maid), { ...ONCE, files: { '.gitignore': 'local/\n' } }).run();
  expect(result.codes).toEqual(['verification_failed']);
});

test('writing an excluded source fails the attempt', async () => {
  const files = { ...contractOf({ context_sources: { excluded: ['src/old.js'] } }), 'src/old.js': 'old\n' };
  const project = new Project(scripted("work(); write('src/old.js', 'new')"), { ...ONCE, files });
  const result = await project.run();
  expect(result.codes).toEqual(['excluded_source_written']);
  expect(project.show(result.partial_branch, 'src/old.js')).toBe('old\n');
});

test('a breach of the contract is obstructed by its clause', async () => {
  const files = { ...contractOf({ forbidden_operations: ['delete src/keep.js'] }), 'src/keep.js': 'keep\n' };
  const result = await new Project(scripted("work(); fs.rmSync('src/keep.js')"), { ...ONCE, files }).run();
  expect(result.obstructions).toMatchObject([
    { gate: 'contract', affected_contract_field: 'contract.forbidden_operations[0]' },
  ]);
});

test('a review that the contract asks for is left to the pull request', async () => {
  const files = contractOf({}, { warrant_required: { evidence_required: ['external_review'] } });
  const result = await new Project(scripted('work()'), { files }).run();
  expect(result.outcome).toBe('completion_candidate');
  expect(result.remaining.map(({ code }: any) => code)).toContain('gate_not_passed');
});

test('a stop condition ends the loop at once', async () => {
  const files = contractOf({ stop_conditions: [{ condition: 'The schema must change', paths: ['src/db/**'] }] });
  const result = await new Project(scripted("work(); write('src/db/schema.sql', 'x')"), { files }).run();
  expect(result.obstructions).toMatchObject([
    { code: 'stop_condition', owner: 'brain', affected_contract_field: 'contract.stop_conditions[0]' },
  ]);
  expect(result.attempts).toHaveLength(1);
});

test.each([0, 1])('an obstruction in result.json ends the loop at once (exit status %i)', async (status) => {
  const raised = {
    reason: 'Sums may overflow.',
    affected_contract_field: 'contract.invariants',
    next_needed_decision: 'Choose a type.',
  };
  const text = JSON.stringify(JSON.stringify({ obstructions: [raised] }));
  const result = await new Project(scripted(`write(TASK + '/result.json', ${text}); process.exit(${status})`)).run();
  expect(result.obstructions.at(-1)).toMatchObject({ code: 'raised_by_maid', next_needed_decision: 'Choose a type.' });
  expect(result.attempts).toHaveLength(1);
});

test('a result.json that cannot be read fails the attempt', async () => {
  const result = await new Project(scripted(`work(); write(TASK + '/result.json', '{"obstructions": [')`), ONCE).run();
  expect(result.codes).toEqual(['result_invalid']);
});

test('work that grows into a mode that its model may not do goes back to the Brain', async () => {
  const policy = { floors: [{ paths: ['src/keys.js'], mode: 'critical' }] };
  const result = await new Project(scripted("work(); write('src/keys.js', 'x')", { model: 'gpt-5_mini' }), {
    policy,
  }).run();
  expect(result.codes).toContain('mode_disallowed');
  expect(result.attempts).toHaveLength(1);
});

test('tests that need installed packages fail with their cause and the way out, which works', async () => {
  const files = { '.gitignore': 'node_modules/\n', 'check.js': "require('five');\n" };
  const project = new Project(scripted('work()'), { ...ONCE, files });
  const { stderr, notes } = await project.write({ 'node_modules/five/index.js': '' }).run();
  expect(stderr).toContain("Cannot find module 'five'");
  expect(notes.join()).toMatch(/ignores in yours: node_modules\/.*first step/);
  const install = { name: 'install', run: 'mkdir -p node_modules/five && touch node_modules/five/index.js' };
  const policy = { verification_profiles: { default: [install, { name: 'test', run: 'node check.js' }] } };
  expect(await new Project(scripted('work()'), { files, policy }).run()).toMatchObject({ exit: 0, notes: [] });
});

test("a Maid that commits on one of the user's branches goes back to the Brain, and one of its own does not", async () => {
  const on = (branch: string) => new Project(scripted(`git('switch ${branch}'); work(); git('commit -am mine')`));
  const project = on('main');
  const was = project.git('rev-parse', 'main');
  const { obstructions, attempts } = await project.run();
  expect(obstructions).toMatchObject([{ code: 'branch_moved', reason: expect.stringContaining(was) }]);
  expect(attempts).toHaveLength(1);
  expect((await on('-c mine').run()).outcome).toBe('completion_candidate');
});
