import { describe, expect, test } from 'vitest';
import { fileOfBytes } from '../../src/core/model/files.ts';
import { originOf, POLICY_PATH } from '../../src/core/model/policy.ts';
import { describeProblem, orThrow } from '../../src/core/model/problem.ts';
import { parseParentAddress } from '../../src/formats/policy/parent-address.ts';
import { parsePolicy } from '../../src/formats/policy/read.ts';
import { loadPolicy } from '../../src/sources/snapshot/policy-chain.ts';
import { address, parentsOf } from '../support/parents.ts';

function load(own: string | null, parents: Record<string, string>, more = {}) {
  return loadPolicy(own === null ? null : fileOfBytes(POLICY_PATH, Buffer.from(own)), parentsOf(parents, more));
}

const said = (loaded) => (loaded.ok ? '' : loaded.problems.map(describeProblem).join('\n'));
const floor = (path: string) => `floors: [{ paths: [${path}], mode: critical }]\n`;

test.each([
  ['acme/rules', 'acme/rules:.github/warrant.yml', null],
  ['acme/.github:warrant.yml@v3', 'acme/.github:warrant.yml@v3', 'v3'],
  [' acme/rules@release/2026 ', 'acme/rules:.github/warrant.yml@release/2026', 'release/2026'],
  ['acme/rules:./team rules/web.YAML', 'acme/rules:team rules/web.YAML', null],
])('`%s` names %s', (written, name, ref) => {
  expect(address(written)).toMatchObject({ name, ref });
});

test.each([
  ['rules', 'OWNER/REPO'],
  ['acme/..', 'OWNER/REPO'],
  ['acme/rules@', 'OWNER/REPO'],
  ['acme/rules@main~1', 'OWNER/REPO'],
  ['acme/rules:../x.yml', 'OWNER/REPO'],
  ['https://github.com/acme/rules', 'OWNER/REPO'],
  ['acme/rules：warrant.yml', 'U+FF1A'],
  ['acme/rules:.env', '`.yml`'],
])('`%s` is refused', (written, fix) => {
  expect(said(parseParentAddress(written, '`extends`'))).toContain(fix);
});

test('lists add up through the chain, and for other keys the nearest file wins', async () => {
  const parents = {
    'acme/top': `preset: lean\nsettle_seconds: 1\ndelay_hours: 1\n${floor('a')}`,
    'acme/team@v1': `\ufeffextends: acme/top\r\nsettle_seconds: 2\r\n${floor('b')}`,
  };
  const policy = orThrow(await load(`extends: acme/team@v1\n${floor('c')}`, parents));
  expect(policy).toMatchObject({ preset: 'lean', settle_seconds: 2, delay_hours: 1, hasOwnFile: true });
  expect(policy.floors.slice(-3).flatMap(({ paths }) => paths)).toEqual(['a', 'b', 'c']);
  expect(originOf(policy, ['settle_seconds'])).toMatchObject({ path: 'acme/team:.github/warrant.yml@v1', line: 2 });
});

test("`null` unsets a parent's value, and a key whose entries are commented out does not", async () => {
  const parents = { 'acme/top': 'witness: { workflow: .github/workflows/a.yml }' };
  const witnessWith = async (line: string) => orThrow(await load(`extends: acme/top\n${line}\n`, parents)).witness;
  expect(await witnessWith('witness: null')).toBeNull();
  expect(await witnessWith('witness:\n  # workflow: null')).not.toBeNull();
});

test('the hash changes with any parent', async () => {
  const hashWith = async (top: string) =>
    orThrow(await load('extends: acme/team', { 'acme/team': 'extends: acme/top', 'acme/top': top })).hash;
  expect(await hashWith('delay_hours: 1')).not.toBe(await hashWith('delay_hours: 2'));
});

test.each([
  ['missing', {}, /^\.github\/warrant\.yml:2: acme\/a:.* is missing/],
  ['invalid', { 'acme/a': '\n\nenforcment: block' }, /^acme\/a:\.github\/warrant\.yml:3: .*enforcement/],
  ['without its own parent', { 'acme/a': 'extends: acme/b' }, /^acme\/a:\.github\/warrant\.yml:1: acme\/b:.* missing/],
  ['its own parent', { 'acme/a': 'extends: ACME/A' }, /circular: acme\/a:\S+ extends ACME\/A/],
  ['in a circle', { 'acme/a': 'extends: acme/b', 'acme/b': 'extends: acme/a' }, /^acme\/b:\S+:1: .*circular/],
])('a parent that is %s gives its cause and no policy', async (_name, parents, cause) => {
  const loaded = await load('version: 1\nextends: acme/a', parents);
  expect(said(loaded)).toMatch(cause);
  expect(loaded.named[0].repository).toBe('acme/a');
});

test('five parents are read, and a sixth is refused', async () => {
  const chain = Object.fromEntries(
    [1, 2, 3, 4, 5, 6].map((at) => [`acme/p${at}`, at < 6 ? `extends: acme/p${at + 1}` : '']),
  );
  expect(orThrow(await load('extends: acme/p2', chain)).parents).toHaveLength(5);
  expect(said(await load('extends: acme/p1', chain))).toContain('more than 5 parents');
});

test('a policy is never read without its parent', () => {
  expect(said(parsePolicy(POLICY_PATH, 'extends: acme/a'))).toContain('parent, which was not read');
});

describe("the organisation's policy", () => {
  const parents = {
    'acme/org': `locked: [enforcement]\n${floor('a')}`,
    'acme/org@old': 'enforcement: advise',
    'acme/team': 'extends: acme/org',
  };
  const underOrg = (own: string | null, repository = 'acme/demo') =>
    load(own, parents, { orgPolicy: address('acme/org'), repository: async () => repository });

  test.each([null, '', 'extends: acme/org', 'extends: acme/team'])('lies once under the policy %j', async (own) => {
    const policy = orThrow(await underOrg(own));
    expect(policy.floors.filter(({ paths }) => paths[0] === 'a')).toHaveLength(1);
    expect([policy.parents[0].repository, policy.hasOwnFile]).toEqual(['acme/org', own !== null]);
  });

  test.each(['enforcement: advise', 'extends: acme/org@old'])('is not escaped by `%s`', async (own) => {
    expect(said(await underOrg(own))).toContain('locks it at `block`');
  });

  test('does not lock itself', async () => {
    expect(orThrow(await underOrg('enforcement: advise', 'acme/org')).parents).toEqual([]);
  });

  test('blocks a repository without a policy if it is missing', async () => {
    expect(said(await load(null, {}, { orgPolicy: address('acme/org') }))).toContain('is missing');
  });
});
