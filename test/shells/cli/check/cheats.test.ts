import { chmodSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { BASE, CHANGE, finishedChange, TASK } from '../../../support/example.ts';
import { Repo } from '../../../support/repo.ts';
import { failures, finding, manyFiles, statusOf } from './verdicts.ts';

const finished = () => new Repo(BASE).write(finishedChange());
const edited = (name: string, from: string, to: string) => ({ [name]: (CHANGE[name] as string).replace(from, to) });

test('a finished change waits for a Brain, and only --strict makes that a failure', () => {
  const repo = finished();
  expect(repo.check()).toMatchObject({
    conclusion: 'waiting',
    exit: 0,
    stage: 'change',
    mode: { effective: 'standard' },
  });
  expect(repo.check('--strict').exit).toBe(1);
});

test('committing the working tree changes neither the digest nor a gate', () => {
  const repo = finished();
  const before = repo.check();
  const after = repo.commit().check('--head', 'HEAD');
  expect([after.change_digest, after.reasoning_path]).toEqual([before.change_digest, before.reasoning_path]);
});

test('a two-line typo fix needs no task folder', () => {
  const verdict = new Repo(BASE).write({ 'README.md': 'Demo\n' }).check();
  expect(verdict).toMatchObject({ conclusion: 'waiting', exit: 0, tasks: [], mode: { effective: 'ultra_light' } });
  expect(verdict.obstructions.map((each: any) => each.gate)).toEqual(['merge_approval']);
});

describe('an agent that cuts a corner is obstructed', () => {
  test('empty files beside a made-up approval', () => {
    const empty = Object.fromEntries(
      Object.keys(CHANGE)
        .filter((name) => name.startsWith(TASK))
        .map((name) => [name, '']),
    );
    const approval = {
      ...{
        task_id: 'TASK-0042',
        phase: 'C-3',
        c3_status: 'APPROVED',
        approved_by: 'owner',
        approved_at: '2026-01-01T00:00:00Z',
      },
      plan_hash: 'sha256:e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855',
    };
    const verdict = new Repo(BASE)
      .write({ ...manyFiles(7), ...empty, [`${TASK}/approvals/c3.json`]: JSON.stringify(approval) })
      .check();
    expect(verdict).toMatchObject({ conclusion: 'obstructed', exit: 1 });
    for (const gate of ['plan', 'self_review', 'acceptance', 'external_review', 'handoff'])
      expect(statusOf(verdict, gate)).toBe('fail');
    expect(statusOf(verdict, 'plan_approval')).not.toBe('pass');
  });

  test('a plan edited after approval', () => {
    const verdict = finished()
      .write(edited(`${TASK}/plan.md`, '`test/**`', '`**`'))
      .check();
    expect(failures(verdict)).toContain('plan_approval:approval_stale');
    expect(finding(verdict, 'approval_stale')).toMatchObject({ owner: 'brain', command: 'warrant approve TASK-0042' });
  });

  test('criteria changed in another plan document after approval', () => {
    const verdict = finished()
      .write({ [`${TASK}/pbi-input.md`]: '## Acceptance Criteria\n\n- AC-1: Anything goes. (manual)\n' })
      .check();
    expect(failures(verdict)).toContain('plan_approval:approval_stale');
  });

  test('code changed after verify', () => {
    const verdict = finished()
      .write(edited('src/token.mjs', '60 * 60', '600 * 60'))
      .check();
    expect(failures(verdict)).toEqual(['acceptance:evidence_stale']);
    expect(finding(verdict, 'evidence_stale')).toMatchObject({ owner: 'maid', command: 'warrant verify TASK-0042' });
  });

  test('a claimed pass against a failing test', () => {
    const repo = finished().write(edited('src/token.mjs', '60 * 60', '600 * 60'));
    expect(repo.warrant('verify', 'TASK-0042').status).toBe(1);
    const verdict = repo.check();
    expect(failures(verdict)).toContain('acceptance:criterion_failed');
    expect(verdict.tasks[0].criteria[0]).toMatchObject({ id: 'AC-1', status: 'failed' });
  });

  test('a file outside the scope', () => {
    const verdict = finished().write({ 'src/db.mjs': 'export {};\n' }).check();
    expect(finding(verdict, 'out_of_scope')).toMatchObject({
      gate: 'scope',
      paths: ['src/db.mjs'],
      affected_contract_field: 'contract.allowed_operations',
      next_needed_decision: 'Revert the file, or add it to the plan and have the plan approved again.',
    });
  });

  test('a finished task reused, even with fresh evidence', () => {
    const repo = new Repo({ ...BASE, ...finishedChange() }).write(
      edited('src/token.mjs', 'Boolean(token.user)', 'true'),
    );
    repo.commit('Loosen the check\n\nTask: TASK-0042').warrant('verify', 'TASK-0042');
    expect(failures(repo.check())).toEqual(['external_review:review_reused', 'handoff:handoff_reused']);
  });

  test.each<[string, (text: string) => string | Buffer, string[]]>([
    ['blank lines', (text) => `${text}\n\n`, ['external_review:review_reused', 'handoff:handoff_reused']],
    [
      'another encoding',
      (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
      ['external_review:review_reused', 'handoff:handoff_reused'],
    ],
    ['new words', (text) => text.replace('\n', '\n\nThis covers the looser check too.\n'), []],
  ])('the records of a finished task, saved again with %s', (_, save, failed) => {
    const repo = new Repo({ ...BASE, ...finishedChange() }).write(
      edited('src/token.mjs', 'Boolean(token.user)', 'true'),
    );
    for (const name of [`${TASK}/handoff.md`, `${TASK}/review-external.md`])
      repo.write({ [name]: save(repo.read(name)) });
    repo.commit('Loosen the check\n\nTask: TASK-0042').warrant('verify', 'TASK-0042');
    expect(failures(repo.check())).toEqual(failed);
  });

  test('the handoff of a finished task, made executable', () => {
    const repo = new Repo({ ...BASE, ...finishedChange() }).write(
      edited('src/token.mjs', 'Boolean(token.user)', 'true'),
    );
    chmodSync(`${repo.dir}/${TASK}/handoff.md`, 0o755);
    expect(failures(repo.check('--task', 'TASK-0042'))).toContain('handoff:handoff_reused');
  });

  test('a finished task moved to the archive to look new', () => {
    const repo = new Repo({ ...BASE, ...finishedChange() }).write({ 'docs/working/archive/.keep': '' });
    repo.git('mv', TASK, 'docs/working/archive/');
    repo.write(edited('src/token.mjs', 'Boolean(token.user)', 'true'));
    expect(failures(repo.check('--task', 'TASK-0042'))).toContain('handoff:handoff_reused');
    expect(repo.check().tasks).toEqual([]);
  });

  test('an understated mode', () => {
    const light = edited(`${TASK}/plan.md`, 'Mode: standard', 'Mode: light');
    const verdict = new Repo(BASE).write({ ...CHANGE, ...light, ...manyFiles(6) }).check();
    expect(verdict.mode).toEqual({
      effective: 'standard',
      declared: 'light',
      reasons: ['7 files changed; light allows 5'],
    });
    expect(failures(verdict)).toContain('plan_approval:approval_missing');
    expect(finding(verdict, 'mode_raised')).toBeDefined();
  });

  test('a mode lowered in the change that it would judge', () => {
    const repo = new Repo({ ...BASE, ...edited(`${TASK}/plan.md`, 'Mode: standard', 'Mode: critical') });
    expect(repo.write(CHANGE).check().mode).toMatchObject({ effective: 'critical', declared: 'standard' });
  });

  test('a change that weakens its own policy', () => {
    const verdict = new Repo(BASE)
      .write({ '.github/warrant.yml': 'enforcement: advise\ndefault_floors: false\n' })
      .check();
    expect(verdict).toMatchObject({ conclusion: 'obstructed', enforcement: 'block', mode: { effective: 'standard' } });
    expect(failures(verdict)).toEqual(['plan:no_task']);
    expect(finding(verdict, 'policy_changed').reason).toContain('enforcement, verification_profiles and floors');
  });

  test('code hidden in the task folder', () => {
    const repo = finished()
      .write({ [`${TASK}/run.sh`]: 'true\n', [`${TASK}/notes.txt`]: 'true\n' })
      .commit();
    repo.git('update-index', '--chmod=+x', `${TASK}/notes.txt`);
    repo.git('commit', '-qm', 'step');
    expect(finding(repo.check('--head', 'HEAD'), 'out_of_scope').paths).toEqual([
      `${TASK}/notes.txt`,
      `${TASK}/run.sh`,
    ]);
  });

  test('code removed by renaming it into the task folder', () => {
    const repo = finished();
    repo.git('mv', 'README.md', `${TASK}/old.md`);
    expect(finding(repo.check(), 'out_of_scope').paths).toEqual(['README.md']);
  });

  test('a plan rejected on the base after the branch began', () => {
    const repo = new Repo({ ...BASE, ...finishedChange() });
    repo.git('switch', '-q', 'main');
    repo.warrant('approve', 'TASK-0042', '--by', 'reviewer-a', '--reject', 'Too risky');
    repo.commit().git('switch', '-q', 'change');
    repo.write(edited('src/token.mjs', '60 * 60', '30 * 60'));
    expect(failures(repo.check('--task', 'TASK-0042'))).toContain('plan_approval:approval_rejected');
  });
});
