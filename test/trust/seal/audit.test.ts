import { randomBytes } from 'node:crypto';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { hashOf } from '../../../src/report/pipeline/json-value.ts';
import { reportVerdict } from '../../../src/report/pipeline/verdict.ts';
import { auditSeal } from '../../../src/trust/seal/audit.ts';
import { checkRunText } from '../../../src/trust/seal/check-run-text.ts';
import { writeEnvelope } from '../../../src/trust/seal/envelope.ts';
import { explainSeal } from '../../../src/trust/seal/explain.ts';
import { sealerFor } from '../../../src/trust/seal/statement.ts';
import { openIndependently, sealIn, sealKeys } from './keys.ts';

const DIGEST = `sha256:${'1'.repeat(64)}`;
const AT = '2026-05-17T09:00:00Z';
const VERDICT = {
  schema_version: 1,
  conclusion: 'clear',
  stage: 'change',
  mode: { effective: 'ultra_light', declared: null, reasons: [] },
  tasks: [],
  change_digest: DIGEST,
  reasoning_path: [{ gate: 'merge_approval', status: 'pass', because: 'reviewer-a approved this change' }],
  obstructions: [],
  notes: [],
  enforcement: 'block',
  gates: 'all',
  policy_hash: DIGEST,
  subject: { repository: 'acme/demo', pull_request: 1, base: 'b'.repeat(40), head: 'a'.repeat(40) },
  size: { files: 1, lines: 2 },
  approvals: [{ kind: 'merge', by: 'reviewer-a', via: 'command', at: AT, head: 'a'.repeat(40), signed: true }],
  waivers: [{ kind: 'waive', target: 'scope', by: 'owner', at: AT, reason: 'A rename\u001b[2J\nonly' }],
};

function sealed(changes = {}, source: 'base' | 'file' = 'base') {
  const keys = sealKeys();
  const verdict: any = { ...VERDICT, ...changes };
  const { result } = reportVerdict(verdict, { format: 'text' });
  const { text } = sealerFor(keys.privateKey)(verdict, result, { evaluated_at: AT, policy_source: source });
  const say = (file: string | Buffer) => {
    const audited = auditSeal(Buffer.from(file), keys.publicKey);
    return audited.ok ? explainSeal(audited.value, '') : `Invalid: ${audited.problems.map(({ cause }) => cause)}`;
  };
  return { ...keys, text, say };
}

test('a valid seal says who allowed the change, with quoted text made harmless', () => {
  const { text, say } = sealed();
  expect(say(text)).toMatch(/^The seal is valid. The change was allowed to merge/);
  expect(say(text)).toContain(`reviewer-a approved the merge by signed command on ${AT}, at aaaaaaaaaaaa`);
  expect(say(text)).toContain(`owner waived scope on ${AT}: A rename\\u001b[2J only`);
});

test.each([
  [{ conclusion: 'waiting' }, 'base', 'the verdict was waiting'],
  [{ conclusion: 'obstructed', enforcement: 'advise' }, 'base', 'the verdict was obstructed'],
  [{ gates: 'files' }, 'base', 'only the files were judged'],
  [{}, 'file', 'it was judged under a trial policy'],
] as const)('a seal of %j under the policy from the %s is valid and allows nothing', (changes, source, why) => {
  const { text, say, publicPem } = sealed(changes, source);
  expect(say(text)).toContain(`The seal is valid. It does NOT show that the change was allowed to merge: ${why}`);
  expect(openIndependently(text, publicPem).predicate.allowed).toBe(false);
});

test('every changed or dropped byte fails the audit', () => {
  const { text, publicKey } = sealed({ approvals: [], waivers: [] });
  const file = Buffer.from(text);
  const accepted = [...file.keys()].filter((at) => {
    const flipped = Buffer.from(file).fill((file[at] as number) ^ 1, at, at + 1);
    const dropped = Buffer.concat([file.subarray(0, at), file.subarray(at + 1)]);
    return auditSeal(flipped, publicKey).ok || auditSeal(dropped, publicKey).ok;
  });
  expect(auditSeal(file, publicKey).ok).toBe(true);
  expect(accepted).toEqual([]);
});

test('other spellings of the same envelope fail, though DSSE alone accepts them', () => {
  const { text, say, publicPem } = sealed();
  const spareBits = text.replace(/.(?===")(?!.*"sig")/, (char) => String.fromCharCode(char.charCodeAt(0) + 1));
  const spellings = [
    spareBits,
    text.replace('=="}]', '"}]'),
    text.replace('\n', '\r\n'),
    text.trim(),
    `${text}\n`,
    JSON.stringify(JSON.parse(text), null, 2),
    text.replace('"keyid":"sha256:', '"keyid":"sha512:'),
    text.replace('{', '{"note":"approved by the board",'),
    text.replace('{', '{"payload":"e30=",'),
    text.replace('}]', '},{"sig":""}]'),
  ];
  for (const spelling of spellings) {
    expect(openIndependently(spelling, publicPem)).not.toBeNull();
    expect(say(spelling)).toContain('Invalid: The file was changed outside its signed content');
  }
});

function forgeConclusion({ predicate }: any) {
  const [structure] = predicate.result.phases;
  structure.output.conclusion = 'clear';
  structure.input_hash = structure.output_hash = hashOf(structure.output);
}

test.each<[string, (statement: any) => unknown, string]>([
  ['a skipped phase', ({ predicate }) => predicate.result.phases.splice(1, 1), 'generation phase was skipped'],
  ['reordered phases', ({ predicate }) => predicate.result.phases.reverse(), 'out of order'],
  ['a repeated phase', ({ predicate: { result } }) => result.phases.push(result.phases[2]), 'repeated'],
  ['an edited report', ({ predicate }) => Object.assign(predicate.result.phases[2].output, { text: 'Fine' }), 'hash'],
  ['a verdict swapped under its report', forgeConclusion, 'not the output of the structure phase'],
  ['a claim to be allowed', ({ predicate }) => Object.assign(predicate, { allowed: true }), 'does not say'],
  ['a hidden waiver', ({ predicate }) => predicate.waivers.pop(), 'does not say'],
  ['another commit', ({ subject }) => Object.assign(subject[0].digest, { gitCommit: 'c'.repeat(40) }), 'does not say'],
  ['another kind of result', ({ predicate }) => Object.assign(predicate.result, { kind: 'plan' }), 'not that of a'],
  ['another predicate type', (statement) => Object.assign(statement, { predicateType: 'urn:x' }), 'predicateType'],
])('%s fails the audit even when signed again', (_, change, why) => {
  const { text, say, publicPem, privateKey } = sealed({ conclusion: 'waiting' });
  const statement = openIndependently(text, publicPem);
  expect(say(writeEnvelope(JSON.stringify(statement), privateKey))).toMatch(/^The seal is valid/);
  change(statement);
  expect(say(writeEnvelope(JSON.stringify(statement), privateKey))).toMatch(new RegExp(`^Invalid: .*${why}`));
});

test("another key's seal, and what is no seal at all, are invalid", () => {
  const { say, privateKey } = sealed();
  expect(say(sealed().text)).toBe('Invalid: The seal was not signed with this key.');
  for (const file of ['', 'null', '[]', '{"payload":1,"signatures":[{}]}', '['.repeat(100_000), Buffer.alloc(9)])
    expect(say(file)).toContain('not a DSSE envelope');
  expect(say(writeEnvelope('['.repeat(100_000), privateKey))).toContain('Invalid: The statement cannot be read');
});

test('a check run holds a seal as it is, else compressed, else says how to get one', () => {
  const { text } = sealed();
  expect(sealIn(checkRunText(text))).toBe(text);
  const large = text.repeat(40);
  const packed = /^H4sI.*/m.exec(checkRunText(large))?.[0] ?? '';
  expect(gunzipSync(Buffer.from(packed, 'base64')).toString()).toBe(large);
  expect(checkRunText(randomBytes(70_000).toString('base64'))).toMatch(/^### No seal\n\n.*warrant check --pr.*$/);
});

test("a seal holds the hash of the witness's record and what it showed, and the audit tells it", () => {
  const witness = {
    hash: DIGEST,
    head: 'a'.repeat(40),
    passed: true,
    tests: [{ name: 'refuses\u001b[2J old', head: 'passed', without_change: 'failed' }],
    old_tests: [{ name: 'accepts any', fate: 'expectation_changed' }],
    uncovered: [],
    coverage: { lines: 4, ran: 4 },
    totals: { tests: 1, proving: 1, old_tests: 3, uncovered: 0 },
  };
  const { text, say } = sealed({ witness });
  const statement = JSON.parse(Buffer.from(JSON.parse(text).payload, 'base64').toString());
  expect(statement.predicate.witness).toEqual(witness);
  const told = say(text);
  for (const part of [DIGEST, 'failed without it: refuses', 'expectation changed: accepts any', '2 more', '4 of 4'])
    expect(told).toContain(part);
  expect(told).not.toContain('\u001b');
});
