import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import type { Files, Repo } from '../../../support/repo.ts';
import { CI, checkout, onMain } from '../checkout.ts';
import { CI_PATH, GATE, POLICY, RELAY, SCHEDULE, SINGLE_WORKFLOW } from './files.ts';

const [DAILY, HOURLY] = [[{ cron: '17 3 * * *' }], [{ cron: '17 * * * *' }]];
const EARLIER = SINGLE_WORKFLOW[GATE];
const EARLIER_SCHEDULE = /^ {2}# Ends delays.*\n.*\n.*\n/m;

function afterInit(files: Files = {}, ...flags: string[]) {
  const repo = onMain(files);
  const { status, stderr } = repo.warrant('init', '--yes', ...flags);
  expect(status, stderr).toBe(0);
  return { repo, stderr, read: (file: string) => parse(repo.read(file)) };
}

const hasSchedule = (repo: Repo) => fs.existsSync(path.join(repo.dir, SCHEDULE));

test.each<[Files, string[], object]>([
  [{}, [], DAILY],
  [{}, ['--preset', 'full'], DAILY],
  [{ [POLICY]: 'delay_hours: 0\n' }, [], DAILY],
  [{ [POLICY]: 'delay_hours: 24\n' }, [], HOURLY],
  [{}, ['--action', 'acme/gate@v1'], DAILY],
])('with %j and %j, the schedule is a workflow of its own with the steps of the gate', (files, flags, times) => {
  const { read } = afterInit(files, ...flags);
  const [gate, scheduled] = [read(GATE), read(SCHEDULE)];
  expect(gate.on).not.toHaveProperty('schedule');
  expect(scheduled.on).toEqual({ schedule: times, workflow_dispatch: null });
  expect([scheduled.permissions, scheduled.jobs]).toEqual([
    gate.permissions,
    { gate: { ...gate.jobs.gate, if: undefined } },
  ]);
});

test.each([
  ['lean', true],
  ['full', false],
])('with the preset %s, the gate hears of issues: %s', (preset, hears) => {
  const { repo, read } = afterInit({}, '--preset', preset);
  expect(['issues' in read(GATE).on, repo.read(GATE).includes('written in an issue')]).toEqual([hears, hears]);
});

test('a gate that was deleted is written again, and the scheduled workflow is not taken for it', () => {
  const { repo } = afterInit();
  const before = repo.read(GATE);
  repo.write({ [GATE]: null });
  expect(repo.json('doctor').findings).toContainEqual(expect.objectContaining({ code: 'no_workflow' }));
  repo.warrant('init', '--yes');
  expect(repo.read(GATE)).toBe(before);
});

test('an unedited single workflow becomes what a new set-up has', () => {
  const [{ repo }, fresh] = [afterInit(SINGLE_WORKFLOW), afterInit().repo];
  for (const file of [GATE, RELAY, SCHEDULE]) expect(repo.read(file)).toBe(fresh.read(file));
  expect(repo.warrant('init', '--yes').stdout).toContain('There is nothing to change.');
});

test("moving the schedule keeps the team's edits, and takes along those that the job needs", () => {
  const edited = EARLIER.replace('name: Warrant', '# Ours\nname: Merge gate\nenv: {   REGION: eu }')
    .replace('17 * * * *', '0 6 * * 1')
    .replace('ubuntu-latest', '[self-hosted, linux]')
    .replace('      - closed\n', '$&      - locked\n')
    .replace('issue.pull_request)\n', "$&      && github.repository == 'acme/demo'\n")
    .concat(`          github-token: \${{ secrets.GATE }} # reads teams\n`);
  const { repo, read } = afterInit({ ...SINGLE_WORKFLOW, [GATE]: edited });
  const lines = repo.read(GATE).split('\n');
  const lost = edited
    .replace(EARLIER_SCHEDULE, '')
    .split('\n')
    .filter((line) => !lines.includes(line));
  expect(lost).toEqual(['    types: [submitted, dismissed]', '      - uses: actions/checkout@v5']);
  const { name, env, jobs } = read(GATE);
  expect(read(SCHEDULE)).toMatchObject({ name, env, jobs, on: { schedule: [{ cron: '0 6 * * 1' }] } });
});

test.each<[string, (text: string) => string]>([
  ['CRLF and a BOM', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['a schedule on one line', (text) => text.replace(EARLIER_SCHEDULE, '  schedule: [{ cron: "17 * * * *" }]\n')],
  ['the schedule last', (text) => text.replace('  workflow_dispatch:\n', '')],
  ['a list at the depth of its key', (text) => text.replace('    - cron', '  - cron')],
  ['a quoted key', (text) => text.replace('\non:', '\n"on":').replace('  schedule:', "  'schedule':")],
  ['deeper indents', (text) => text.replace(/^ +/gm, '$&$&').replace(/^( +)- uses/gm, '$1-   uses')],
  [
    'triggers in braces',
    (text) => text.replace(/^on:.*?\n\n/ms, 'on: { pull_request_target: {}, schedule: [{ cron: "17 * * * *" }] }\n'),
  ],
])('the schedule moves out of a workflow with %s', (_, save) => {
  const text = save(EARLIER);
  const { repo, read } = afterInit({ [GATE]: text });
  const { schedule, ...others } = parse(text).on;
  expect(Object.keys(read(GATE).on).filter((event) => event !== 'label')).toEqual(Object.keys(others));
  expect([schedule, read(SCHEDULE).on.schedule]).toEqual([HOURLY, DAILY]);
  expect(read(SCHEDULE).jobs.gate.steps).toEqual(read(GATE).jobs.gate.steps);
  expect(/(?<!\r)\n/.test(repo.read(GATE))).toBe(!text.includes('\r'));
});

test('a schedule on one line moves with its remark, and keeps its time', () => {
  const schedule = '  schedule: [{ cron: "17 * * * *" }] # ours\n';
  const { repo, read } = afterInit({ [GATE]: EARLIER.replace(EARLIER_SCHEDULE, schedule) });
  expect([read(GATE).on.schedule, read(SCHEDULE).on.schedule]).toEqual([undefined, HOURLY]);
  expect(repo.read(SCHEDULE)).toContain('# ours');
});

test.each<[string, Files]>([
  ['has another job', { [GATE]: `${EARLIER}  tidy:\n    runs-on: ubuntu-latest\n    steps: [{ run: ./tidy }]\n` }],
  ['uses an anchor', { [GATE]: `${EARLIER.replace('[main]', '[&base main]')}env: { BASE: *base }\n` }],
  ['would replace a file', { [GATE]: EARLIER, [SCHEDULE]: CI }],
])('a workflow that %s keeps its schedule, with a warning', (_, files) => {
  const { repo, stderr } = afterInit(files);
  for (const [file, text] of Object.entries(files)) expect(repo.read(file)).toBe(text);
  expect([hasSchedule(repo), stderr]).toEqual([SCHEDULE in files, expect.stringContaining('After 60 days')]);
});

test('a schedule that the team took out is not brought back', () => {
  const text = EARLIER.replace(EARLIER_SCHEDULE, '');
  const { repo } = afterInit({ [GATE]: text });
  expect([repo.read(GATE), hasSchedule(repo)]).toEqual([text, false]);
});

test('a delay that is added later brings a warning about the daily schedule', () => {
  const { repo } = afterInit();
  repo.write({ [POLICY]: `${repo.read(POLICY)}delay_hours: 2\n` });
  expect(repo.warrant('init', '--yes').stderr).toContain('cron: "17 * * * *"');
});

test('a push starts the gate on the branches that CI names and on long-lived ones, and on no others', () => {
  const filter = '{ pull_request: { branches: [main, "release/**", "**", "!old"] } }';
  const repo = onMain({ [CI_PATH]: CI.replace('[pull_request]', filter) });
  for (const branch of ['develop', 'fix-typo']) repo.git('branch', branch);
  repo.warrant('init', '--yes');
  expect(parse(repo.read(GATE)).on.push.branches).toEqual(['main', 'develop', 'release/**']);
});

test('with a token, the bases of recent pull requests count too, but not the lower branch of a stack', async () => {
  const { repo, github, warrant, shell } = await checkout();
  const agent = github.as('agent');
  for (const branch of ['v2+', 'fix', 'lower', 'upper']) agent.commit(branch, { [branch]: 'a\n' });
  await agent.open('fix', { base: 'v2+' });
  await agent.open('lower');
  await agent.open('upper', { base: 'lower' });
  await shell('git fetch -q origin');
  await warrant('init', '--yes');
  expect(parse(repo.read(GATE)).on.push.branches).toEqual(['main', 'v2\\+']);
});

test('a hosted Action is pinned to the commit of its ref', async () => {
  const { repo, github, warrant } = await checkout();
  const commit = github.as('owner').commit('v1', { 'action.yml': 'name: Warrant\n' });
  await warrant('init', '--yes', '--action', 'acme/demo@v1');
  for (const file of [GATE, SCHEDULE]) expect(repo.read(file)).toContain(`- uses: acme/demo@${commit} # v1\n`);
  expect((await warrant('init', '--yes', '--action', 'acme/demo@v1')).stderr).not.toContain('`uses`');
});

test('a ref whose commit GitHub does not give stays, with a warning', async () => {
  const { repo, warrant } = await checkout();
  const { status, stderr } = await warrant('init', '--yes', '--action', 'acme/demo@v9');
  expect([status, stderr]).toEqual([0, expect.stringContaining('could not be looked up')]);
  expect(repo.read(GATE)).toContain('- uses: acme/demo@v9 #');
});
