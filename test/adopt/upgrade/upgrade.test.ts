import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { COPY_FILES } from '../../../src/core/model/own-files.ts';
import type { Files, Repo } from '../../support/repo.ts';
import { checkout, onMain } from '../setup/checkout.ts';
import { GATE, POLICY, RELAY, SCHEDULE } from '../setup/workflows/files.ts';
import { AGENTS, BEFORE_INIT, COPY, FIRST_SET_UP, recorded, stepsIn } from './first-set-up.ts';

const old = (files: Files = {}) => onMain({ ...FIRST_SET_UP, ...files });
const changed = (repo: Repo) => repo.git('ls-files', '-mo').split('\n').filter(Boolean).sort();
const codes = (repo: Repo) =>
  repo
    .json('doctor')
    .findings.filter(({ code }: any) => /^(old|newer)_/.test(code))
    .map(({ code, severity }: any) => `${severity} ${code}`);
const NO_COPY = Object.fromEntries(Object.values(COPY_FILES).map((file) => [file, null]));
const ON_THE_APP = { ...NO_COPY, [GATE]: null, [RELAY]: null };
const [OLD_GATE, OLD_BLOCK, OLD_POLICY] = [recorded['gate.yml'], recorded['agents.md'], recorded['policy.yml']] as [
  string,
  string,
  string,
];

function upgrade(repo: Repo, ...flags: string[]) {
  const run = repo.warrant('upgrade', ...flags);
  expect(run.status, run.stderr).toBe(0);
  return run;
}

test("the first release's files become what a new set-up has, once, and doctor knows before and after", () => {
  const [repo, fresh] = [old(), onMain({ ...BEFORE_INIT, [POLICY]: OLD_POLICY })];
  expect(codes(repo)).toEqual(['note old_copy', 'note old_workflow', 'note old_workflow', 'note old_block']);
  expect([upgrade(repo, '--dry-run').stdout, changed(repo)]).toEqual([
    expect.stringContaining(`create ${SCHEDULE}`),
    [],
  ]);
  expect(upgrade(repo).stdout).toContain("If an Actions policy lists the gate's events");
  fresh.warrant('init', '--yes');
  const own = [GATE, RELAY, SCHEDULE, AGENTS, ...Object.values(COPY_FILES)].sort();
  expect([changed(repo), changed(fresh).filter((file) => file !== '.gitignore')]).toEqual([own, own]);
  for (const file of own) expect(repo.read(file) === fresh.read(file), file).toBe(true);
  expect([upgrade(repo).stdout, codes(repo)]).toEqual([expect.stringContaining('There is nothing to change.'), []]);
});

test("people's edits, line ends and BOM stay, in the workflow and around and inside the block", () => {
  const saved = (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
  const gate = OLD_GATE.replace('ubuntu-latest', 'self-hosted # ours')
    .replace('[CI, ', '[CI, Docs, ')
    .replace('closed]\n', '$&    branches: [main]\n')
    .replace('  merge_group:\n', '');
  const block = OLD_BLOCK.replace('start -->\n', '$&Read this first.\n').replace(
    '<!-- warrant:end',
    '- Run the linter.\n$&',
  );
  const repo = old({
    [GATE]: saved(gate),
    [AGENTS]: saved(`# Ours\n\n${block}\nThe end.\n`),
    [`${COPY}/action.yml`]: FIRST_SET_UP[`${COPY}/action.yml`]?.replaceAll('\n', '\r\n') as string,
  });
  expect(upgrade(repo).stderr).toBe('');
  for (const file of [GATE, AGENTS]) expect(repo.read(file)).toMatch(/^\ufeff([^\r\n]*\r\n)+$/);
  const { on, jobs } = parse(repo.read(GATE));
  expect([on.workflow_run.workflows[1], jobs.gate['runs-on'], 'merge_group' in on, 'status' in on]).toEqual([
    'Docs',
    'self-hosted',
    false,
    true,
  ]);
  expect(on.pull_request_target).toEqual({ types: expect.arrayContaining(['stacked']), branches: ['main'] });
  expect(repo.read(AGENTS)).toMatch(/# Ours.*Read this first.*risk mode.*Run the linter.*warrant:end.*The end/s);
  expect([upgrade(repo).stdout, codes(repo)]).toEqual([expect.stringContaining('nothing to change'), []]);
});

test.each([
  ["Warrant's text in the block", AGENTS, OLD_BLOCK.replace('plan first', 'think first'), 'was edited, so it stays'],
  ['a block without its end', AGENTS, OLD_BLOCK.replace('<!-- warrant:end -->', ''), 'has no end'],
  ['the copy', `${COPY}/index.cjs`, '/* eslint-disable */\npatched();\n', 'delete it to get a fresh copy'],
  ['a workflow with a second job', GATE, `${OLD_GATE}  tidy:\n    steps: [{ run: ./tidy }]\n`, 'has another job'],
])('an edit to %s that cannot be merged stays, with a warning', (_, file, text, warning) => {
  const repo = old({ [file]: text });
  expect([upgrade(repo).stderr, repo.read(file)]).toEqual([expect.stringContaining(warning), text]);
  expect(changed(repo)).toContain(RELAY);
});

test("a job's own condition stays, and gets no flood of results from other CI", () => {
  const repo = old({ [GATE]: OLD_GATE.replace(/if: .*/, "if: github.repository == 'acme/demo'") });
  expect(upgrade(repo).stderr).toContain('`if` is your own');
  const { on, jobs } = parse(repo.read(GATE));
  expect([jobs.gate.if, 'label' in on, 'status' in on]).toEqual(["github.repository == 'acme/demo'", true, false]);
});

test('what the team took out, before an upgrade or after it, is not brought back', () => {
  const repo = old({
    [GATE]: OLD_GATE.replace(/ {2}# Ends delays.*\n.*\n.*\n/, ''),
    [RELAY]: null,
    [AGENTS]: '# Ours\n',
  });
  upgrade(repo);
  expect(changed(repo).filter((file) => !file.startsWith(COPY))).toEqual([GATE]);
  repo.write({
    [GATE]: repo
      .read(GATE)
      .replace(/ +- stacked.*\n/, '')
      .replace('  status:\n', ''),
  });
  expect(upgrade(repo).stdout).toContain('nothing to change');
});

test('a repository on the App gets no workflow and no copy', () => {
  const repo = old(ON_THE_APP);
  expect([upgrade(repo).stdout, changed(repo)]).toEqual([expect.stringContaining('approval of an admin'), [AGENTS]]);
});

test('the move to a daily schedule is said, and a schedule with a remark stays as it is', () => {
  expect(upgrade(old()).stdout).toContain('The schedule now runs daily');
  const repo = old({ [GATE]: OLD_GATE.replace('* * * *"', '$& # must stay hourly') });
  expect(upgrade(repo).stdout).not.toContain('runs daily');
  expect(repo.read(SCHEDULE)).toContain('"17 * * * *" # must stay hourly');
});

test("a team's remark on a hosted Action stays when it moves", () => {
  const hosted = OLD_GATE.replace(
    / {6}# Fetches.*- uses: \S+action\n/s,
    '      - uses: acme/warrant@v0 # ask ops first\n',
  );
  const repo = old({ ...NO_COPY, [GATE]: hosted });
  upgrade(repo, '--action', `acme/warrant@${'a'.repeat(40)}`);
  expect(repo.read(GATE)).toContain('aaa # ask ops first\n');
});

test('a hosted Action gets no copy, and moves only when told to', () => {
  const hosted = OLD_GATE.replace(/ {6}# Fetches.*- uses: \S+action\n/s, '      - uses: acme/warrant@v0 # old\n');
  const [repo, commit] = [old({ ...NO_COPY, [GATE]: hosted }), 'a'.repeat(40)];
  expect(upgrade(repo, '--dry-run').stderr).toContain('stays at acme/warrant@v0');
  upgrade(repo, '--action', `acme/warrant@${commit}`);
  expect(changed(repo)).toEqual([RELAY, SCHEDULE, GATE, AGENTS]);
  for (const file of [GATE, SCHEDULE]) expect(repo.read(file)).toContain(`- uses: acme/warrant@${commit}\n`);
});

test.each<[string, Files, string[], string]>([
  [
    'a newer copy',
    { [`${COPY}/action.yml`]: '# Copied by warrant init 0.10.0, sha256:0\n' },
    [],
    'from Warrant 0.10.0',
  ],
  [
    'a newer block',
    {
      [AGENTS]: OLD_BLOCK.replace('-->\n', '$&<!-- warrant upgrade renews this text until you edit it: 0, 9.0.0 -->\n'),
    },
    [],
    'from a newer Warrant',
  ],
  ['an invalid policy', { [POLICY]: 'brainz: []\n' }, [], `${POLICY}:1`],
  ['an invalid workflow', { [GATE]: `${OLD_GATE}  - [\n` }, [], GATE],
  ['no set-up', { ...ON_THE_APP, [POLICY]: null, [AGENTS]: null }, [], 'not set up'],
  ['a file in UTF-16', { [AGENTS]: Buffer.from(`\ufeff${OLD_BLOCK}`, 'utf16le') }, [], 'Save it as UTF-8'],
  ['a path that git ignores', { '.gitignore': '*.vendored\n' }, [], 'Git ignores'],
  ['a folder in the way', { [`${COPY}/LICENSES.txt/a`]: 'a\n' }, [], 'cannot be written'],
  ['--action on a copy', {}, ['--action', 'acme/warrant@v1'], 'No workflow here runs a hosted'],
  ['--preset and no terminal', ON_THE_APP, ['--preset', 'lean'], 'Add --yes'],
])('with %s it stops, says why and changes nothing', (_, files, flags, cause) => {
  const repo = old(files);
  const { status, stderr } = repo.warrant('upgrade', ...flags);
  expect([status, stderr, changed(repo)]).toEqual([2, expect.stringContaining(cause), []]);
});

test('the block is renewed in the file that AGENTS.md links to', () => {
  const repo = old({ ...ON_THE_APP, [AGENTS]: null, 'CLAUDE.md': OLD_BLOCK });
  fs.symlinkSync('CLAUDE.md', path.join(repo.dir, AGENTS));
  upgrade(repo.commit());
  expect(changed(repo)).toEqual(['CLAUDE.md']);
  expect(repo.check().notes).toContainEqual(expect.objectContaining({ code: 'own_files' }));
});

test('lean waits until the new copy is on the base, and then brings its trigger and its steps for agents', () => {
  const repo = old();
  expect([upgrade(repo, '--preset', 'lean').stdout, repo.read(POLICY)]).toEqual([
    expect.stringContaining('The policy was not moved'),
    OLD_POLICY,
  ]);
  const { stdout } = upgrade(repo.commit(), '--preset', 'lean', '--yes');
  expect(stdout).toMatch(
    /With each preset +lean +full.*Changes.*"Move Warrant to the preset lean".*approval of an admin/s,
  );
  expect([stepsIn(stdout).comment, changed(repo)]).toEqual(['', [POLICY, GATE, AGENTS]]);
  expect(repo.read(POLICY).startsWith(OLD_POLICY)).toBe(true);
  expect([parse(repo.read(POLICY)).preset, 'issues' in parse(repo.read(GATE)).on]).toEqual(['lean', true]);
  expect(repo.read(AGENTS)).toContain('--description');
  expect(upgrade(repo, '--preset', 'lean').stdout).toContain('nothing to change');
});

test('a policy that only advises moves to lean along with the copy', () => {
  const repo = old({ [POLICY]: OLD_POLICY.replace('enforcement: block', 'enforcement: advise') });
  expect(upgrade(repo, '--preset', 'lean', '--yes').stdout).toMatch(/"Upgrade Warrant to \S+, with the preset lean"/);
  expect(changed(repo)).toEqual(expect.arrayContaining([POLICY, COPY_FILES.bundle]));
});

test("the PlanGate recipe's `claimed` gives way to lean, and the team's own keys stay and are named", () => {
  const policy = `preset: "full" # for now\nsize_ignore: [gen]\n${recorded['policy-plangate.yml']}`;
  const repo = old({ ...ON_THE_APP, [POLICY]: policy });
  const { stderr } = upgrade(repo, '--preset', 'lean', '--yes');
  expect(repo.read(POLICY)).toBe(
    policy.replace('"full"', 'lean').replace('claimed', 'checked').replace('claimed', 'checked'),
  );
  expect(stderr).toMatch(/keeps its own size_ignore, .*modes\.critical\.gates\.acceptance/);

  const own = old({ ...ON_THE_APP, [POLICY]: 'modes: { standard: { gates: { acceptance: claimed } } }\n' });
  expect(upgrade(own, '--preset', 'lean', '--yes').stderr).toContain('keeps its own modes.standard.gates.acceptance');
});

test('doctor calls an old copy a problem once the policy has a key that it refuses', () => {
  expect(codes(old({ [POLICY]: `${OLD_POLICY}preset: lean\n` }))).toContain('problem old_copy');
});

test('what a stricter policy asks of the old gate is said', () => {
  const policy = `floors: [{ paths: [.github], mode: critical, brains: [reviewer-b] }]\nmodes: { ultra_light: { gates: { plan: true } } }\n`;
  expect(upgrade(old({ [POLICY]: policy })).stdout).toMatch(/waive plan.*2 approvals.*approval of reviewer-b/s);
});

test("the new events get through init's Actions policy, but only with consent", async () => {
  const { github, warrant } = await checkout(FIRST_SET_UP);
  const allowed_events = Object.keys(parse(OLD_GATE).on);
  const { body } = await github.as('owner').request('POST', '~/actions/policies', {
    name: 'Warrant',
    enforcement: 'active',
    conditions: { workflow_path: { include: [GATE], exclude: [] } },
    rules: [{ type: 'restrict_action_events', parameters: { allowed_events } }],
  });
  const allowed = async () =>
    (await github.as('owner').request('GET', `~/actions/policies/${body.id}`)).body.rules[0].parameters.allowed_events;
  expect([(await warrant('upgrade')).stdout, await allowed()]).toEqual([
    expect.stringContaining('Run `warrant upgrade --yes` to also allow label'),
    allowed_events,
  ]);
  expect((await warrant('upgrade')).stdout).toMatch(/^Next\n +Run `warrant upgrade --yes`/);
  await warrant('upgrade', '--yes');
  expect(await allowed()).toEqual(expect.arrayContaining([...allowed_events, 'label', 'status']));
});

test("a parent's preset shapes the block, and its lock stops a move", async () => {
  const parent = (preset: string) => ({ [POLICY]: `preset: ${preset}\nlocked: [modes]\n` });
  const child = { ...FIRST_SET_UP, ...ON_THE_APP, [POLICY]: 'extends: acme/base\n' };
  const lean = await checkout(child, { also: { base: { files: parent('lean') } } });
  expect((await lean.warrant('upgrade', '--preset', 'lean')).status).toBe(0);
  expect([changed(lean.repo), lean.repo.read(AGENTS)]).toEqual([[AGENTS], expect.stringContaining('--description')]);

  const full = await checkout(child, { also: { base: { files: parent('full') } } });
  const { status, stderr } = await full.warrant('upgrade', '--preset', 'lean', '--yes');
  expect([status, stderr, changed(full.repo)]).toEqual([2, expect.stringContaining('lock'), []]);
});
