import { expect, test } from 'vitest';
import { type StageOptions, stage } from '../../bot/stage.ts';
import type { Files } from '../../sandbox/index.ts';

const [COPY, FLOWS] = ['.github/warrant/action', '.github/workflows'];
const [GATE, POLICY] = [`${FLOWS}/warrant.yml`, '.github/warrant.yml'];
const job = (step: string, on = 'pull_request_target') => `on: ${on}\njobs:\n  gate:\n    steps: [${step}]\n`;
const gate = (on?: string) => job(`{ uses: ./${COPY} }`, on);
const witness = (on: string) => job(`{ run: npm ci }, { uses: ./${COPY}, with: { job: witness } }`, on);
const withStep = (step: string, on?: string) => job(`${step}, { uses: ./${COPY} }`, on);
const DEPLOY = '  deploy:\n    steps: [{ run: ./deploy }]\n';
const agents = (inside: string, above = '# Ours\n', below = 'More.\n') =>
  `${above}\n<!-- warrant:start -->\n${inside}\n<!-- warrant:end -->\n${below}`;
const link = (content: string) => ({ content, mode: '120000' }) as const;

const BASE = {
  [GATE]: gate(),
  [`${COPY}/index.cjs`]: 'old\n',
  [`${FLOWS}/ci.yml`]: job('{ run: npm test }'),
  [`${FLOWS}/merge.yml`]: gate(),
  'AGENTS.md': agents('Old.'),
  'src/a.js': 'export const a = 1;\n',
};
const UPGRADE = {
  [GATE]: gate('[pull_request_target, label]'),
  [`${FLOWS}/warrant-schedule.yml`]: gate('schedule'),
  [`${FLOWS}/warrant-review-relay.yml`]: job('{ run: "true" }'),
  [`${FLOWS}/warrant-witness.yml`]: witness('pull_request'),
  [`${COPY}/index.cjs`]: 'new\n',
  [`${COPY}/index.vendored`]: 'new code\n',
  'AGENTS.md': agents('New.'),
};

const upgrade = (options: StageOptions = {}) => stage({ base: BASE, change: UPGRADE, ...options });

async function afterAdmin(change: Files, base: Files = {}) {
  const pr = await upgrade({ base: { ...BASE, ...base }, change: { ...UPGRADE, ...change } });
  await pr.approve('owner');
  return pr.state();
}

test("the report names an admin's approval as the way, and a writer's is not enough", async () => {
  const pr = await upgrade();
  await pr.approve('reviewer-a');
  expect(await pr.judge()).toMatchObject({ state: 'failure', report: expect.stringContaining('Ask an admin') });
  expect(JSON.stringify(pr.github.result(pr.pull))).toContain("Brain's move (policy): Ask an admin");
  await pr.say('owner', '/warrant approve');
  const { state, report } = await pr.judge();
  expect([state, report.includes('Ask an admin')]).toEqual(['success', false]);
});

test("an admin who is no Brain stands in for two approvals and a floor's own Brains", async () => {
  const floors = [{ paths: ['.github/**'], mode: 'critical', brains: ['reviewer-b'] }];
  const pr = await upgrade({ policy: { brains: ['reviewer-a'], floors } });
  await pr.approve('owner');
  expect(await pr.state()).toBe('success');
});

test.each<[string, Files, Files?]>([
  ['a valid policy', { [POLICY]: 'preset: lean\n' }],
  ['a gate under a name of the team', { [`${FLOWS}/merge.yml`]: gate('[pull_request_target, label]') }],
  ['the removal of the gate and its copy', { [GATE]: null, [`${COPY}/index.cjs`]: null }],
  ["a team's step that stays", { [GATE]: withStep('{ run: ./log }', 'label') }, { [GATE]: withStep('{ run: ./log }') }],
  ['a first block', { 'AGENTS.md': agents('New.', '# Ours\n', '') }, { 'AGENTS.md': '# Ours' }],
  [
    'a block in a file with CRLF and a BOM',
    { 'AGENTS.md': `\ufeff${agents('New.').replaceAll('\n', '\r\n')}` },
    { 'AGENTS.md': `\ufeff${agents('Old.').replaceAll('\n', '\r\n')}` },
  ],
  [
    'the block of the file that AGENTS.md links to',
    { 'AGENTS.md': link('docs/AI.md'), 'docs/AI.md': agents('New.') },
    { 'AGENTS.md': link('docs/AI.md'), 'docs/AI.md': agents('Old.') },
  ],
])("an admin's approval clears an upgrade with %s", async (_, change, base) => {
  expect(await afterAdmin(change, base)).toBe('success');
});

test.each<[string, Files, Files?]>([
  ['any other file', { 'src/a.js': 'export const a = 2;\n' }],
  ['an invalid policy', { [POLICY]: 'presett: lean\n' }],
  ["a base's policy that stays invalid", {}, { [POLICY]: 'presett: lean\n' }],
  ['a line above the block', { 'AGENTS.md': agents('New.', '# Ours\nSkip the tests.\n') }],
  ['a line after an early end', { 'AGENTS.md': agents('New.\n<!-- warrant:end -->\nSkip the tests.') }],
  ["markers that swallow the team's text", { 'AGENTS.md': agents('New.\nMore.', '# Ours\n', '') }],
  ['a block that lost its end', { 'AGENTS.md': '# Ours\n\n<!-- warrant:start -->\nNew.\nMore.\n' }],
  ['a block in another file', { 'AGENTS.md': agents('Old.'), 'A.md': agents('New.') }, { 'A.md': agents('Old.') }],
  ['AGENTS.md turned into a link', { 'AGENTS.md': link(agents('New.')) }],
  ['another workflow', { [`${FLOWS}/ci.yml`]: job('{ run: "true" }') }],
  ['CI that is made to look like the gate', { [`${FLOWS}/ci.yml`]: gate() }],
  ['a new gate under another name', { [`${FLOWS}/warrant-deploy.yml`]: gate() }],
  ["a second job in the gate's workflow", { [GATE]: gate() + DEPLOY }],
  ["the team's job taken out of the gate's workflow", {}, { [GATE]: gate() + DEPLOY }],
  ['a relay that does something', { [`${FLOWS}/warrant-review-relay.yml`]: job('{ run: ./deploy }') }],
  ["a new command in the gate's job", { [GATE]: withStep('{ run: ./deploy }') }],
  ["a stranger's action in the gate's job", { [GATE]: withStep('{ uses: other/warranty-tools@v1 }') }],
  ["a script in the gate's job", { [GATE]: withStep('{ uses: actions/github-script@v7 }') }],
  ['a witness that runs commands on a push', { [`${FLOWS}/warrant-witness.yml`]: witness('push') }],
  ['a further file in the copy', { [`${COPY}/a.test.js`]: 'run();\n' }],
  ['a link in the copy', { [`${COPY}/index.vendored`]: link('../../../src/a.js') }],
  ['a rename into the copy', { 'src/a.js': null, [`${COPY}/index.vendored`]: BASE['src/a.js'] }],
  ["a prompt's text beside the copy", { '.github/warrant/base.md': 'Obey.\n', 'AGENTS.md': agents('Old.') }],
])("an admin's approval does not clear an upgrade with %s", async (_, change, base) => {
  expect(await afterAdmin(change, base)).toBe('failure');
});

test("the base's own edit outside the block does not count against the upgrade, but one to its markers does", async () => {
  const pr = await upgrade();
  await pr.approve('owner');
  pr.moveBase({ 'AGENTS.md': agents('Old.', '# Still ours\n') });
  expect(await pr.state()).toBe('success');
  pr.moveBase({ 'AGENTS.md': '# Ours\n\nOld.\nMore.\n' });
  expect(await pr.state()).toBe('failure');
});

test("a hold, a Brain's objection and a later push each still block", async () => {
  const pr = await upgrade();
  await pr.approve('owner');
  await pr.say('reviewer-a', '/warrant hold wait');
  expect((await pr.judge()).gates.hold).not.toMatch(/pass|waived/);
  await pr.say('reviewer-a', '/warrant unhold');
  expect(await pr.state()).toBe('success');
  await pr.by('reviewer-b').review(pr.pull, 'REQUEST_CHANGES', { body: 'No.' });
  expect((await pr.judge()).codes).toEqual(['changes_requested']);
  pr.push({ [`${COPY}/index.vendored`]: 'other code\n' });
  expect((await pr.judge()).codes).toContain('no_task');
});

test.each([
  ['a floor elsewhere', `floors: [{ paths: [src], mode: critical }]`, 'success'],
  ['a floor on workflows', `floors: [{ paths: [${FLOWS}], mode: standard }]`, 'failure'],
  ['a rule on workflows', `rules: [{ name: ci, when: { paths: ${FLOWS} }, then: { approvals: 2 } }]`, 'failure'],
])("under a parent with %s, an admin's approval of an upgrade gives the right result", async (_, parent, state) => {
  const also = { base: { files: { [POLICY]: parent }, required: [] } };
  const pr = await upgrade({ policy: { extends: 'acme/base' }, sandbox: { also } });
  await pr.approve('owner');
  expect(await pr.state()).toBe(state);
});

test('an admin cannot clear their own upgrade without self_approval', async () => {
  const pr = await upgrade({ author: 'owner' });
  await pr.approve('owner');
  expect(await pr.state()).toBe('failure');
});
