import { expect, test } from 'vitest';
import { signApproval } from '../../../src/trust/signing/approval.ts';
import { BASE, CHANGE, TASK } from '../../support/example.ts';
import { Repo } from '../../support/repo.ts';
import { signersYaml, sshKey } from './keys.ts';

const FILE = `${TASK}/approvals/c3.json`;
const POLICY = '.github/warrant.yml';

function signedRepo(...options: string[]) {
  const [key, robot] = [sshKey(), sshKey()];
  const policy = `${BASE[POLICY]}maids: [robot]\n${signersYaml({ 'reviewer-a': key, robot })}`;
  const repo = new Repo({ ...BASE, [POLICY]: policy }).write(CHANGE);
  expect(repo.warrant('approve', TASK, '--sign', key.file, ...options).status).toBe(0);
  return { repo, key, robot, file: JSON.parse(repo.read(FILE)) };
}

function planApproval(repo: Repo) {
  const verdict = repo.check();
  const { status } = verdict.reasoning_path.find(({ gate }: any) => gate === 'plan_approval');
  const note = verdict.notes.find(({ code }: any) => code === 'approval_signature_invalid');
  return { status, why: note?.reason, signers: verdict.approvals.map(({ by }: any) => by) };
}

const BACKED = { status: 'pass', why: undefined, signers: ['reviewer-a'] };
const unbacked = (why: string) => ({ status: 'waiting', why: expect.stringContaining(why), signers: [] });

test('a signed approval backs itself, also reformatted and with a free key added', () => {
  const { repo, file } = signedRepo();
  expect(planApproval(repo)).toEqual(BACKED);
  const reordered = Object.fromEntries(Object.entries({ ...file, _note: 'by another tool' }).reverse());
  repo.write({ [FILE]: `\ufeff${JSON.stringify(reordered, null, '\t').replaceAll('\n', '\r\n')}` });
  expect(planApproval(repo)).toEqual(BACKED);
});

test('a change to any field voids the signature, and the report says so', () => {
  const { repo, file } = signedRepo('--conditions', 'Keep the old endpoint');
  const changes = [
    { c3_status: 'APPROVED' },
    { conditions: 'None' },
    { task_id: 'task-0042' },
    { approved_by: 'owner' },
    { approved_at: '2099-01-01T00:00:00Z' },
    { plan_hash: `sha256:${'0'.repeat(64)}` },
    { _warrant: { ...file._warrant, base_commit: 'a'.repeat(40) } },
  ];
  for (const change of changes) {
    repo.write({ [FILE]: JSON.stringify({ ...file, ...change }) });
    expect(planApproval(repo), JSON.stringify(change)).toEqual(unbacked('does not match'));
  }
});

test('a signature cannot be moved to an approval of a weaker plan', () => {
  const { repo, file } = signedRepo();
  repo.write({ [`${TASK}/plan.md`]: repo.read(`${TASK}/plan.md`).replace('an hour old', 'a year old') });
  repo.warrant('approve', TASK);
  const { plan_digest } = JSON.parse(repo.read(FILE))._warrant;
  repo.write({ [FILE]: JSON.stringify({ ...file, _warrant: { ...file._warrant, plan_digest } }) });
  expect(planApproval(repo)).toEqual(unbacked('does not match'));
});

test("a Maid's key backs nothing, nor does one that the change itself lists", () => {
  const { repo, robot } = signedRepo();
  repo.warrant('approve', TASK, '--sign', robot.file);
  expect(planApproval(repo)).toEqual(unbacked('`maids`'));
  const own = sshKey();
  repo.write({ [POLICY]: BASE[POLICY] + signersYaml({ 'reviewer-a': own }) });
  repo.warrant('approve', TASK, '--sign', own.file);
  expect(planApproval(repo)).toEqual(unbacked('not in the policy'));
});

test('a signed approval put back over a later rejection on the base does not count, and a newer one does', async () => {
  const { repo, key, file } = signedRepo();
  const dated = async (at: string) => JSON.stringify(await signApproval({ ...file, approved_at: at }, key.file));
  const rejection = { c3_status: 'REJECTED', rejection_reason: 'No way back', approved_at: '2026-05-02T00:00:00Z' };
  repo.write({ [FILE]: JSON.stringify({ ...file, ...rejection }) }).commit();
  repo.git('branch', '-f', 'main', 'HEAD');
  repo.write({ [FILE]: await dated('2026-05-01T00:00:00Z') });
  expect(planApproval(repo)).toEqual(unbacked('decision that the base holds'));
  repo.write({ [FILE]: await dated('2026-05-03T00:00:00Z') });
  expect(planApproval(repo)).toEqual(BACKED);
});

test('a key that cannot sign leaves the earlier approval as it was', () => {
  const { repo, file } = signedRepo();
  for (const key of ['missing', 'README.md', '']) expect(repo.warrant('approve', TASK, '--sign', key).status).toBe(2);
  expect(JSON.parse(repo.read(FILE))).toEqual(file);
});

test('signing with a key that the policy does not list is warned of at once', () => {
  const { repo, key } = signedRepo();
  expect(repo.warrant('approve', TASK, '--sign', key.file).stderr).toBe('');
  expect(repo.warrant('approve', TASK, '--sign', sshKey().file).stderr).toMatch(/will not count as signed.*`signers`/);
});
