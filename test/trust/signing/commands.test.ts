import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { commandsIn } from '../../../src/core/approvals/commands.ts';
import type { CommandEvent } from '../../../src/core/model/pull.ts';
import { commandMessage, writeComment } from '../../../src/trust/signing/command-format.ts';
import { signMessage } from '../../../src/trust/signing/ssh-keygen.ts';
import { withSignatures } from '../../../src/trust/signing/verify-commands.ts';
import { policyWith } from '../../support/facts.ts';
import { tempDir } from '../../support/repo.ts';
import { type SshKey, signedComment, sshKey } from './keys.ts';

const HEAD = 'a'.repeat(40);
const FIELDS = { repository: 'Acme/Demo', pull: 12, head: HEAD, at: 1_800_000_000, command: '/warrant approve' };
const VALID = { signer: 'reviewer-a', head: HEAD, at: FIELDS.at };

async function signaturesOf(key: SshKey, comments: string[], { login = 'reviewer-a', policy = {} } = {}) {
  const common = { kind: 'command', actor: { login, bot: false }, at: FIELDS.at, viaApp: false, editedBy: 'nobody' };
  const events = comments.flatMap((body, id) =>
    commandsIn(body).map((command) => ({ ...common, command, commentId: String(id) }) as CommandEvent),
  );
  const checked = await withSignatures(events, {
    repository: 'acme/demo',
    number: 12,
    policy: policyWith({ signers: { 'Reviewer-A': key.line }, ...policy }),
    bodies: new Map(comments.map((body, id) => [String(id), body])),
  });
  return checked.map((event) => (event as CommandEvent).signature);
}

const fault = (words: string) => ({ fault: expect.stringContaining(words) });

/** Leaves on the PATH only this script, under the name ssh-keygen. */
function replaceSshKeygen(script?: string) {
  const folder = tempDir();
  if (script) fs.writeFileSync(path.join(folder, 'ssh-keygen'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  vi.stubEnv('PATH', folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  return folder;
}

test.each(['ed25519', 'ecdsa', 'rsa'])('a command signed with an %s key is valid', async (type) => {
  const key = sshKey(type);
  expect(await signaturesOf(key, [await signedComment(key, FIELDS)])).toEqual([VALID]);
});

test('a comment made by hand from the documented bytes is valid', async () => {
  const key = sshKey();
  const header = `warrant-command-v1\nrepository: acme/demo\npull: 12\nhead: ${HEAD}\ntime: 2027-01-15T08:00:00Z\n`;
  const signature = execFileSync('ssh-keygen', ['-q', '-Y', 'sign', '-n', 'warrant-command-v1', '-f', key.file], {
    input: `${header}command: /warrant approve\n`,
  });
  const comment = `/warrant approve\n\n\`\`\`warrant-signature\n${header}${signature}\`\`\`\n`;
  expect(await signaturesOf(key, [comment])).toEqual([VALID]);
  expect(await signedComment(key, FIELDS)).toBe(comment);
});

test('a signature survives line ends, a BOM, trimming, trailing spaces and remarks', async () => {
  const key = sshKey();
  const comment = await signedComment(key, { ...FIELDS, command: '/warrant waive scope 名前の変更だけ、`a`  と *b*' });
  const forms = [
    comment.replaceAll('\n', '\r\n'),
    `\ufeff${comment}`,
    comment.trim(),
    comment.replaceAll('\n', '  \n'),
    `Read it all.\n\n${comment}\nThanks.`,
  ];
  expect(await signaturesOf(key, forms)).toEqual(forms.map(() => VALID));
});

test.each([
  ['the command', '/warrant approve', '/warrant emergency now', 'does not match'],
  ['the head', HEAD, 'b'.repeat(40), 'does not match'],
  ['the time', '08:00:00', '08:00:01', 'does not match'],
  ['the time to one that does not exist', '01-15', '02-31', 'damaged'],
  ['the version', 'command-v1', 'command-v2', 'does not know'],
  ['the armour', 'BEGIN SSH', 'BEGIN PGP', 'not an SSH signature'],
  ['the length of the signature', /.{8}\n-----END/, '\n-----END', 'does not match'],
])('changing %s voids a signature', async (_, from, to, why) => {
  const key = sshKey();
  expect(await signaturesOf(key, [(await signedComment(key, FIELDS)).replace(from, to)])).toEqual([fault(why)]);
});

test('a signature for another repository or pull request is void, even with the block corrected', async () => {
  const key = sshKey();
  const repository = await signedComment(key, { ...FIELDS, repository: 'acme/other' });
  const pull = await signedComment(key, { ...FIELDS, pull: 13 });
  const corrected = [repository.replace('acme/other', 'acme/demo'), pull.replace('pull: 13', 'pull: 12')];
  expect(await signaturesOf(key, [repository, pull, ...corrected])).toEqual(
    ['another repository', 'another pull request', 'does not match', 'does not match'].map(fault),
  );
});

test('no second command rides on a signature', async () => {
  const key = sshKey();
  const comment = await signedComment(key, FIELDS);
  const riders = [
    `${comment}\n/warrant unhold`,
    `/warrant unhold\n${comment}`,
    `/warrant unhold\n\n<!--\n${comment}-->`,
  ];
  expect(await signaturesOf(key, riders)).toEqual(Array(5).fill(fault('one command only')));
});

test('quoting a signed comment signs nothing', async () => {
  const key = sshKey();
  const quoted = (await signedComment(key, FIELDS)).replace(/^/gm, '> ');
  expect(await signaturesOf(key, [`${quoted}\n\n/warrant approve`])).toEqual([undefined]);
});

test('a signature made for git does not sign a command', async () => {
  const key = sshKey();
  const signature = await signMessage({ ...commandMessage(FIELDS), namespace: 'git' }, key.file);
  expect(await signaturesOf(key, [writeComment({ ...FIELDS, signature })])).toEqual([fault('does not match')]);
});

test("an unlisted key, a Maid's key and another poster are refused without a process", async () => {
  const [key, other] = [sshKey(), sshKey()];
  const comment = await signedComment(key, FIELDS);
  replaceSshKeygen();
  expect(await signaturesOf(other, [comment])).toEqual([fault('not in the policy')]);
  expect(await signaturesOf(key, [comment], { login: 'outsider' })).toEqual([fault('somebody else posted it')]);
  const shared = { signers: { 'reviewer-a': key.line, robot: key.line }, maids: ['robot'] };
  expect(await signaturesOf(key, [comment], { policy: shared })).toEqual([fault('`maids`')]);
});

test.each([
  ['missing', undefined, 'not installed'],
  ['too old', 'echo "unknown option -- Y" >&2; exit 1', 'unknown option'],
  ['silent', 'exit 0', 'no answer'],
])('an ssh-keygen that is %s is an error, never a pass', async (_, script, why) => {
  const key = sshKey();
  const comment = await signedComment(key, FIELDS);
  replaceSshKeygen(script);
  await expect(signaturesOf(key, [comment])).rejects.toThrow(new RegExp(`${why}.*Install OpenSSH`));
});

test('a flood of signed comments starts 20 processes, for the newest, and reading it again starts none', async () => {
  const key = sshKey();
  const comment = await signedComment(key, FIELDS);
  const flood = Array.from({ length: 50 }, (_, index) => comment.replace('08:00:00', `09:00:${10 + index}`));
  const count = path.join(tempDir(), 'count');
  replaceSshKeygen(`printf x >> '${count}'; echo 'Could not verify signature.'; exit 255`);
  const expected = [...Array(30).fill(fault('latest 20')), ...Array(20).fill(fault('does not match'))];
  expect(await signaturesOf(key, flood)).toEqual(expected);
  expect(await signaturesOf(key, flood)).toEqual(expected);
  expect(fs.readFileSync(count, 'utf8')).toHaveLength(20);
});
