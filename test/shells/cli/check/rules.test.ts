import { expect, test } from 'vitest';
import { Repo } from '../../../support/repo.ts';
import { sealKeys } from '../../../trust/seal/keys.ts';

const RULES = `preset: lean
rules:
  - { name: on-main, when: { base: main, adds: eval( }, then: { mode: light, approvals: 2, checks: e2e } }
  - { name: titled, when: { title: hotfix }, then: { note: Tell support. } }
  - { name: labelled, when: { labels: risky, paths: src }, then: { mode: critical } }
  - { name: elsewhere, when: { authors: robo, paths: docs }, then: { mode: critical } }
`;
const changed = () => new Repo({ '.github/warrant.yml': RULES }).write({ 'src/a.js': 'eval(x);\n' });
const statuses = ({ rules }: any) => rules.map(({ name, status }: any) => `${name} ${status}`);

test('offline, rules fire on what git knows, and the others are named and not applied', () => {
  const repo = changed().commit('Hotfix: run it');
  const verdict = repo.check();
  expect(statuses(verdict)).toEqual(['on-main fired', 'titled fired', 'labelled unknown']);
  expect(verdict.mode.effective).toBe('light');
  expect(JSON.stringify(verdict.obstructions)).toMatch(/`e2e` must succeed on GitHub.*2 different Brains/);
  for (const format of ['text', 'markdown', 'html']) {
    const report = repo.warrant('check', '--format', format).stdout;
    expect(report).toMatch(/titled.*hotfix.*Tell support.*labelled.*may apply: only GitHub knows the labels/s);
  }
});

test('with no commit there is no title, and a commit id names no base', () => {
  const repo = changed();
  expect(statuses(repo.check())).toEqual(['on-main fired', 'titled unknown', 'labelled unknown']);
  expect(statuses(repo.check('--base', repo.git('rev-parse', 'main')))[0]).toBe('on-main unknown');
});

test('a rule binds a routine change', () => {
  const policy = 'preset: lean\nrules: [{ name: all, when: { paths: src }, then: { mode: standard } }]\n';
  const repo = new Repo({ '.github/warrant.yml': policy }).write({ 'src/a.js': 'x\n'.repeat(2000) }).commit();
  repo.git('branch', '-f', 'main');
  repo.git('revert', '--no-edit', 'HEAD');
  expect(repo.check().mode.reasons).toEqual(['the rule `all` asks for at least standard']);
});

test('a replay counts the merges that each rule fired on, and those where git cannot tell', () => {
  const repo = changed().commit('Hotfix (#1)').write({ 'src/b.js': 'b\n' }).commit('More (#2)');
  repo.git('branch', '-f', 'main');
  const { stdout } = repo.warrant('replay');
  expect(stdout).toContain('The rule `on-main` fired on 1 merge.');
  expect(stdout).toContain('The rule `titled` fired on 1 merge.');
  expect(stdout).toContain('The rule `labelled` fired on 0 merges. For 2 merges, git cannot tell');
});

test('a seal holds the rules, and an audit lists them', () => {
  const [repo, keys] = [changed().commit(), sealKeys()];
  repo.warrant('check', '--seal', 'seal.json', '--key', keys.file);
  expect(repo.warrant('audit', 'seal.json', '--key', keys.publicFile).stdout).toContain(
    'on-main applies: it goes into `main`; it adds `eval(` to src/a.js. It needs at least light, 2 approvals and',
  );
});
