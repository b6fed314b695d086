import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { leanStage } from './lean.ts';
import { botOn, handlesFor, POLICY, SMALL_BASE, type StageOptions, stage } from './stage.ts';

const PARENT = 'acme/.github:warrant.yml';
const FLOOR = 'floors: [{ paths: [notes.txt], mode: standard }]\n';

async function child(
  parent: string,
  policy: object = {},
  { isPrivate = false, ...options }: StageOptions & { isPrivate?: boolean } = {},
) {
  const also = { '.github': { files: { 'warrant.yml': parent }, private: isPrivate, required: [] } };
  const pr = await stage({ policy: { extends: PARENT, ...policy }, sandbox: { also }, ...options });
  const shared = pr.github.repo('.github');
  const extend = (address: string) => pr.moveBase({ [POLICY]: stringify({ extends: address }) });
  return {
    ...pr,
    shared,
    extend,
    editParent: (text: string | null) => shared.as('owner').commit('main', { 'warrant.yml': text }),
  };
}

test.each(['warrant', 'actions'])("a parent's floor binds the child, with the token of %s", async (token) => {
  const pr = await child('', {}, { token });
  await pr.approve();
  const before = await pr.judge();
  pr.editParent(FLOOR);
  const after = await pr.judge();
  expect([before.state, after.state, after.mode]).toEqual(['success', 'failure', 'standard']);
  expect(after.verdict?.policy_hash).not.toBe(before.verdict?.policy_hash);
});

test("the built Action's scheduled run withdraws a pass after a parent's new floor", async () => {
  const pr = await child('');
  await pr.approve();
  await pr.github.runActionOn(pr.pull);
  const before = pr.github.result(pr.pull)?.state;
  pr.editParent(FLOOR);
  await pr.github.schedule();
  expect([before, pr.github.result(pr.pull)?.state]).toEqual(['success', 'failure']);
});

test('a parent is read at its branch, tag or commit', async () => {
  const pr = await child(FLOOR);
  const first = pr.shared.sha('main');
  pr.shared.as('owner').tag('v1');
  pr.shared.as('owner').forcePush('old', 'main');
  pr.editParent('');
  const modes = [];
  for (const ref of ['v1', 'refs/tags/v1', 'old', first, 'main']) {
    pr.extend(`${PARENT}@${ref}`);
    modes.push((await pr.judge()).mode);
  }
  expect(modes).toEqual(['standard', 'standard', 'standard', 'standard', 'ultra_light']);
});

describe('a parent that cannot be used blocks an approved change, even under `advise`', () => {
  const BREAKS: [string, (pr: Awaited<ReturnType<typeof child>>) => unknown, RegExp][] = [
    ['its file is gone', (pr) => pr.editParent(null), /the file warrant\.yml is missing/],
    ['it is invalid', (pr) => pr.editParent('\nenforcment: block\n'), /warrant\.yml:2.*enforcment/s],
    ['it is circular', (pr) => pr.editParent(`extends: ${PARENT}\n`), /circular/],
    ['it is a link', (pr) => pr.editParent({ content: 'other.yml', mode: '120000' } as any), /link/],
    ['its repository is gone', (pr) => pr.shared.delete(), /acme\/\.github is missing, or is private/],
    ['it became private', (pr) => pr.shared.setPrivate(true), /is private and hidden.*App installed/s],
    ['it moved', (pr) => pr.shared.rename('rules'), /has moved to acme\/rules/],
    ['its tag is gone', (pr) => pr.extend(`${PARENT}@v9`), /no branch, tag or commit `v9`/],
    ['its commit is unknown', (pr) => pr.extend(`${PARENT}@${'1'.repeat(40)}`), /no branch, tag or commit/],
    [
      'a tag poses as its branch',
      (pr) => [pr.shared.as('agent').tag('main'), pr.extend(`${PARENT}@main`)],
      /both a branch and a tag/,
    ],
  ];

  test.each(BREAKS)('if %s', async (_name, damage, cause) => {
    const pr = await child('', { enforcement: 'advise' }, { token: 'actions' });
    await pr.approve();
    expect(await pr.state()).toBe('success');
    await damage(pr);
    const { state, codes, verdict } = await pr.judge();
    expect([state, codes]).toEqual(['failure', ['base_policy_invalid']]);
    const [{ paths, line, reason, next_needed_decision: next }] = verdict?.obstructions ?? [];
    expect(`${paths}:${line} ${reason} ${next}`).toMatch(cause);
  });

  test('if GitHub fails to give it', async () => {
    const pr = await child('', { enforcement: 'advise' });
    expect(await pr.state()).toBe('success');
    const { github } = botOn(pr.github);
    const graphql = (query: string, ...rest) =>
      query.includes('isPrivate') ? Promise.reject(new Error('no answer')) : github.graphql(query, ...rest);
    expect((await pr.judge({ github: { ...github, graphql } })).state).toBe('failure');
  });
});

test('the App reads a private parent', async () => {
  expect((await (await child(FLOOR, {}, { isPrivate: true })).judge()).mode).toBe('standard');
});

test("an admin's approval clears the repair of a broken `extends`, and nobody else's", async () => {
  const pr = await child('', { extends: `${PARENT}@gone` }, { change: { [POLICY]: `extends: ${PARENT}\n` } });
  await pr.approve();
  expect((await pr.judge()).codes).toContain('admin_needed');
  await pr.by('owner').review(pr.pull);
  expect(await pr.state()).toBe('success');
});

describe('a parent that lies in the repository itself', () => {
  const within = (before: string, after: string | null) =>
    stage({
      base: { ...SMALL_BASE, 'shared.yml': before },
      policy: { extends: 'acme/demo:shared.yml' },
      change: { 'shared.yml': after },
    });

  test("has the policy's floor", async () => {
    const pr = await within('locked: [enforcement]\n', 'enforcement: advise\n');
    await pr.approve();
    expect(await pr.judge()).toMatchObject({ state: 'failure', mode: 'standard' });
  });

  test("needs the Brains of the policy's floor", async () => {
    const pr = await within(`floors: [{ paths: [${POLICY}], mode: light, brains: [reviewer-b] }]\n`, '');
    await pr.by('reviewer-a').review(pr.pull);
    expect((await pr.judge()).codes).toContain('floor_brain_needed');
  });

  test("can be removed from another branch, whose policy reads the default branch's", async () => {
    const { github } = await within('', 'version: 1\n');
    github.as('owner').commit('release', { 'r.txt': 'r\n' });
    github.as('agent').commit('tidy', { 'shared.yml': null }, { from: 'release' });
    const pull = await github.as('agent').open('tidy', { base: 'release' });
    expect((await handlesFor(github, pull).judge()).gates.policy).toBe('pass');
  });

  test('is read at its own ref, unless that is where the change goes', async () => {
    const pr = await within('', 'locked: [self_approval]\n');
    pr.by('owner').tag('v1');
    const faults = [];
    for (const ref of ['v1', 'main']) {
      pr.moveBase({ [POLICY]: `extends: acme/demo:shared.yml@${ref}\nself_approval: true\n` });
      faults.push((await pr.judge()).codes.includes('proposed_policy_invalid'));
    }
    expect(faults).toEqual([false, true]);
  });

  test('can be added together with the `extends` that names it', async () => {
    const pr = await stage({
      policy: {},
      change: { 'shared.yml': FLOOR, [POLICY]: 'extends: acme/demo:shared.yml\n' },
    });
    expect((await pr.judge()).codes).not.toContain('proposed_policy_invalid');
    pr.push({ [POLICY]: 'extends: acme/demo:shared.yml@nowhere\n' });
    expect((await pr.judge()).codes).toContain('proposed_policy_invalid');
  });

  test('is no way for an admin to rewrite another file as a repair', async () => {
    const deploy = '.github/workflows/deploy.yml';
    const change = { [deploy]: 'on: pull_request\n', [POLICY]: 'preset: full\n' };
    const pr = await child(`extends: acme/demo:${deploy}\n`, {}, { base: { [deploy]: 'on: push\n' }, change });
    await pr.approve('owner');
    expect((await pr.judge()).codes).toContain('base_policy_invalid');
  });

  test("is repaired with an admin's approval", async () => {
    const pr = await within('enforcment: block\n', 'enforcement: block\n');
    expect((await pr.judge()).codes).toContain('admin_needed');
    await pr.by('owner').review(pr.pull);
    expect(await pr.state()).toBe('success');
  });

  test.each([['enforcment: block\n'], [null]])('cannot be changed to %j', async (after) => {
    const pr = await within('enforcement: block\n', after);
    await pr.by('owner').review(pr.pull);
    expect((await pr.judge()).codes).toContain('proposed_policy_invalid');
  });
});

describe('a child cannot switch itself to `advise`', () => {
  const LOCK = 'locked: [enforcement]\n';
  const ADVISING = stringify({ extends: PARENT, enforcement: 'advise' });
  const BOTH =
    /warrant\.yml.* sets .*enforcement.* to .*advise.*, but .*acme\/\.github:warrant\.yml.* locks it at .*block/;

  test("by a pull request, even with an admin's approval", async () => {
    const pr = await child(LOCK, {}, { change: { [POLICY]: ADVISING } });
    await pr.by('owner').review(pr.pull);
    const { state, codes, report } = await pr.judge();
    expect([state, codes, report]).toEqual(['failure', ['proposed_policy_invalid'], expect.stringMatching(BOTH)]);
  });

  test('by a push', async () => {
    const pr = await child(LOCK);
    pr.moveBase({ [POLICY]: ADVISING });
    expect(await pr.judge()).toMatchObject({ state: 'failure', report: expect.stringMatching(BOTH) });
  });
});

describe("a child's floor that names Brains", () => {
  const floors = [{ paths: ['notes.txt'], mode: 'ultra_light', brains: ['reviewer-b'] }];

  test.each([
    ['appoints them', 'brains: [reviewer-a]\n', 'success'],
    ['appoints nobody under a lock on `brains`', 'brains: [reviewer-a]\nlocked: [brains]\n', 'pending'],
    ['picks among the locked Brains', 'brains: ["role:write"]\nlocked: [brains]\n', 'success'],
  ])('%s', async (_name, parent, state) => {
    const pr = await child(parent, { floors });
    await pr.by('reviewer-a').review(pr.pull);
    expect((await pr.judge()).codes).toContain('floor_brain_needed');
    await pr.by('reviewer-b').review(pr.pull);
    expect(await pr.state()).toBe(state);
  });

  test("still appoints them where it is the locking parent's own", async () => {
    const pr = await child(stringify({ brains: ['reviewer-a'], locked: ['brains'], floors }));
    await pr.by('reviewer-b').review(pr.pull);
    expect(await pr.state()).toBe('success');
  });
});

test.each([
  ['lifts "none may fail"', [], 'success'],
  ['only adds under a lock on that gate', ['modes'], 'failure'],
])("a child's named check %s", async (_name, locked, state) => {
  const parent = stringify({ modes: { ultra_light: { gates: { checks: true } } }, locked });
  const pr = await child(parent, { checks: [{ name: 'noop' }] });
  pr.github.ci(pr.pull, { test: 'failure', noop: 'success' });
  await pr.approve();
  expect(await pr.state()).toBe(state);
});

test("too few Brains for a parent's rule names the parent", async () => {
  const pr = await child('brains: [reviewer-a]\nrules: [{ name: two, when: { paths: "**" }, then: { approvals: 2 } }]');
  expect((await pr.judge()).report).toContain(`can be changed only in \`${PARENT}\``);
});

test('a change that leaves its parent is pointed out', async () => {
  const pr = await child('locked: [enforcement]\n', {}, { change: { [POLICY]: 'enforcement: advise\n' } });
  const note = (await pr.judge()).verdict?.notes.find(({ code }) => code === 'policy_changed');
  expect(note?.reason).toContain('(extends, locked and enforcement)');
});

test('a proposed parent tells nothing of private files', async () => {
  const pr = await child('');
  pr.github.addRepo('vault', {
    files: { 'db.yml': 'hunter2: true\n', 'ok.yml': 'brains: [ann]\nlocked: [brains]\n' },
    private: true,
  });
  pr.github.addRepo('open', { files: { 'db.yml': 'typo: true\n' } });
  const reasons = [];
  for (const parent of ['vault:db.yml', 'vault:no.yml', 'vault:ok.yml', 'nothing:db.yml', 'open:db.yml']) {
    pr.push({ [POLICY]: `extends: acme/${parent}\nbrains: [me]\n` });
    const { verdict } = await pr.judge();
    reasons.push(verdict?.obstructions[0]?.reason.replace(parent, 'X'));
  }
  const same = 'The parent acme/X is missing, private or invalid, or this policy loosens one of its locks.';
  expect(reasons).toEqual([same, same, same, same, expect.stringContaining('`typo`')]);
});

describe('what a parent costs', () => {
  const parentQueries = ({ requests }) =>
    requests.filter(({ body }) => JSON.stringify(body ?? '').includes('isPrivate')).length;

  test('one request and one round trip of the built Action', async () => {
    const costs = [];
    for (const policy of [{}, { extends: PARENT }]) {
      const pr = await leanStage({ policy });
      pr.github.addRepo('.github', { files: { 'warrant.yml': FLOOR } });
      await pr.approve();
      pr.github.faults.latency = 700;
      await pr.github.runActionOn(pr.pull);
      expect(pr.github.result(pr.pull)?.state).toBe('success');
      costs.push([pr.github.requests.length, pr.github.roundTrips()]);
    }
    const [[requests, trips], [withParent, tripsWithParent]] = costs;
    expect([withParent - requests, tripsWithParent - trips]).toEqual([1, 1]);
  });

  test('nothing with a warm cache if it is pinned to a commit, and a request each time if not', async () => {
    const pr = await child(FLOOR);
    const cache = new Map();
    const asked = async () => {
      const before = parentQueries(pr.github);
      expect((await pr.judge({ cache })).mode).toBe('standard');
      return parentQueries(pr.github) - before;
    };
    expect([await asked(), await asked()]).toEqual([1, 1]);
    pr.extend(`${PARENT}@${pr.shared.sha('main')}`);
    expect([await asked(), await asked()]).toEqual([1, 0]);
  });
});
