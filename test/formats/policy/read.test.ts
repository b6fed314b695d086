import { describe, expect, test } from 'vitest';
import { fileOfBytes } from '../../../src/core/model/files.ts';
import { describeProblem } from '../../../src/core/model/problem.ts';
import { policyFrom, readLayer } from '../../../src/formats/policy/read.ts';

function read(content: string | Buffer) {
  const layer = readLayer(fileOfBytes('warrant.yml', Buffer.from(content)));
  return layer.ok ? policyFrom([layer.value]) : layer;
}

function accepted(content: string | Buffer) {
  const policy = read(content);
  if (!policy.ok) throw new Error(policy.problems.map(describeProblem).join('\n'));
  return policy.value;
}

const TEXT = 'brains: [reviewer-a]\n\nsettle_seconds: 3\n';
const aliases = (amount: number) => `banned_words: [&a word${', *a'.repeat(amount)}]\n`;
const nested = (depth: number) => `banned_words: ${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}\n`;

describe('a policy reads the same', () => {
  test.each([
    ['with CRLF', TEXT.replaceAll('\n', '\r\n')],
    ['with a BOM', `\ufeff${TEXT}`],
    ['as UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
    ['between document markers', `---\n${TEXT}---\n`],
    ['with a key whose entries are commented out', `${TEXT}floors:\n  # - none\n`],
  ])('%s', (_name, content) => {
    expect(accepted(content)).toMatchObject({ brains: ['reviewer-a'], settle_seconds: 3, enforcement: 'block' });
  });
});

test('no file, an empty file and a file of comments all give the defaults', () => {
  const none = policyFrom([]);
  for (const text of ['', '# nothing\n'])
    expect({ ...accepted(text), hash: '' }).toEqual(none.ok && { ...none.value, hash: '', hasOwnFile: true });
});

test('floors add to the defaults unless those are dropped', () => {
  const floors = 'floors: [{ paths: ["a/**"], mode: critical }]\n';
  expect([accepted(floors).floors.length, accepted(`${floors}default_floors: false\n`).floors.length]).toEqual([3, 1]);
});

test('100 aliases are within the limit', () => {
  expect(accepted(aliases(100)).banned_words).toHaveLength(101);
});

test.each([
  [
    'a mistyped key',
    'version: 1\nmodes:\n  light:\n    gates: { self_reveiw: note }\n',
    /:4: Unknown key `modes.light.gates.self_reveiw`.*`self_review`/,
  ],
  [
    'a mistyped value',
    'floors:\n  - paths: [a]\n    mode: high-risk\n',
    /:3: `floors\[0\].mode` is "high-risk".*Write `high_risk`/,
  ],
  ['a missing key', 'paired:\n  - when: [a]\n', /:2: `paired\[0\].also` is missing/],
  ['a key given twice', 'brains: [a]\nbrains: [b]\n', /:2: The key `brains` is given twice/],
  ['a glob without quotes', 'canonical:\n  - **/adr\n', /:2: .*in quotes/],
  ['a team without quotes', 'brains:\n  - @acme/core\n', /:2: This is not valid YAML/],
  ['a full-width colon', 'version: 1\nenforcement： advise\n', /:2: .*U\+FF1A/],
  ['only a full-width colon', 'enforcement： advise\n', /:1: .*U\+FF1A/],
  ['a negated glob', 'size_ignore:\n  - a\n  - "!b"\n', /:3: .*negation/],
  ['an unknown role', 'brains: ["role:read"]\n', /`brains\[0\]` is "role:read".*role:write/],
  ['no Brains', 'brains: []\n', /`brains`/],
  ['no approvals', 'modes: { light: { approvals: 0 } }\n', /must be >= 1/],
  ['signatures without signers', 'require_signature: true\n', /nobody could approve/],
  ['one label for two things', 'labels: { hold: "Brain:Approved" }\n', /same name/],
  ['waiting for itself', 'checks: [{ name: warrant }]\n', /wait for itself/],
  ['two documents', 'version: 1\n---\nversion: 1\n', /several YAML documents/],
  ['101 aliases', aliases(101), /more than 100 aliases/],
  ['an alias of itself', 'banned_words: &a [*a]\n', /refers to itself/],
  ['nesting 65 deep', nested(65), /more than 64 deep/],
  ['nesting 100,000 deep', nested(100_000), /more than 64 deep/],
  ['over 256 KiB', `#${'x'.repeat(256 * 1024)}`, /limit of 256 KiB/],
])('%s is refused with its place and fix', (_name, text, message) => {
  const policy = read(text);
  expect(policy.ok ? 'accepted' : policy.problems.map(describeProblem).join('\n')).toMatch(message);
});
