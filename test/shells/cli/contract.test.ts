import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { sandboxForTest } from '../../sandbox/start.ts';
import { CONTRACT, contractText, FOLDER, PLAN } from '../../support/facts.ts';
import { PROJECT, Repo } from '../../support/repo.ts';

const HANDOFF = '## Results\n\n| Criterion | Result |\n|---|---|\n| AC-1 | PASS |\n\n## Known issues\n\nNone\n';
const ofContract = (verdict: any) => verdict.obstructions.filter(({ gate }: any) => gate === 'contract');
const codes = (verdict: any) => ofContract(verdict).map(({ code }: any) => code);

it("the manual's example holds, and is breached as it says", () => {
  const manual = fs.readFileSync(path.join(PROJECT, 'docs/guides/write-a-contract.md'), 'utf8');
  const [, policy = '', contract = '', result = '', message = ''] = [...manual.matchAll(/```\w+\n(.*?)```/gs)].map(
    (block) => block[1],
  );
  const folder = 'docs/working/TASK-0042';
  const repo = new Repo({ '.github/warrant.yml': policy, 'src/session.js': '', 'test/session.test.js': '// a test\n' });
  repo.write({
    [`${folder}/plan.md`]: '## Goal\n\nIdle sessions end.\n',
    [`${folder}/contract.yml`]: contract,
    [`${folder}/result.json`]: result,
    [`${folder}/handoff.md`]: HANDOFF,
    [`${folder}/review-self.md`]: 'The criterion can be tested.\n\nVerdict: PASS\n',
    'src/session.js': 'const idleMinutes = 30;\n',
  });
  expect(repo.warrant('verify', 'TASK-0042').status).toBe(0);
  const verdict = repo.check();
  expect([verdict.conclusion, codes(verdict)]).toEqual(['waiting', ['authority_needed']]);
  expect(repo.warrant('check', '--format', 'markdown').stdout).toMatch(/for the Brain to judge.*Log a session/);
  expect(ofContract(repo.write({ 'test/session.test.js': null }).check())[0].reason).toBe(message.trim());
});

it('warrant show lists the faults of the contract and of result.json', () => {
  const repo = new Repo().write({
    [`${FOLDER}/plan.md`]: PLAN,
    [CONTRACT]: contractText({ actor: { role: 'Executer' } }),
    [`${FOLDER}/result.json`]: '{}',
  });
  const { status, stdout } = repo.warrant('show', 'TASK-1');
  expect([status, stdout]).toEqual([1, expect.stringMatching(/contract\.yml:4: .*role[\s\S]*result\.json:1: /)]);
  repo.write({ [CONTRACT]: contractText(), [`${FOLDER}/result.json`]: null });
  expect(repo.json('show', 'TASK-1')).toMatchObject({ exit: 0, contract: 'valid', problems: [] });
});

describe('warrant new', () => {
  const schemaOf = (repo: Repo) => {
    const location = /\$schema=(.*)/.exec(repo.read(CONTRACT))?.[1] ?? '';
    return JSON.parse(repo.read(path.join(FOLDER, location)));
  };

  it('gives critical a contract that satisfies nothing until it is filled in, and approve says so', () => {
    const repo = new Repo();
    repo.warrant('new', 'TASK-1', '--mode', 'critical');
    expect(schemaOf(repo).title).toBe('ContractFile');
    expect(codes(repo.check())).toEqual(Array(5).fill('contract_invalid'));
    const approval = repo.warrant('approve', 'TASK-1');
    expect([approval.status, approval.stderr]).toEqual([0, expect.stringMatching(/contract\.yml:\d+: .* is a blank/)]);
    repo.write({ [CONTRACT]: repo.read(CONTRACT).replace(/"\{.*\}"/g, 'Some words') });
    expect(repo.check()).toSatisfy((verdict) => verdict.stage === 'plan' && codes(verdict).length === 0);
  });

  it('adds one on request, without raising the mode, and uses the installed schema', () => {
    const installed = { 'node_modules/warrant-gate/schemas/contract.schema.json': '{"title": "installed"}' };
    const repo = new Repo(installed);
    expect(repo.warrant('new', 'TASK-1', '--mode', 'light').stdout).not.toContain('contract');
    repo.warrant('new', 'TASK-1', '--contract');
    expect(schemaOf(repo).title).toBe('installed');
    expect(repo.read(CONTRACT)).toContain('severity: low');
  });
});

it('a contract is invalid once the base changes a path that it watches, until it is approved again', () => {
  const invalidation_conditions = [{ condition: 'The format changes', paths: ['spec/**'] }];
  const repo = new Repo({ 'spec/token.md': 'one\n' });
  repo.write({
    [`${FOLDER}/plan.md`]: PLAN,
    [CONTRACT]: contractText({ projection_required: { invalidation_conditions } }),
    'a.js': '',
  });
  repo.warrant('approve', 'TASK-1');
  repo.commit().git('switch', '-q', 'main');
  repo.write({ 'README.md': 'more\n' }).commit();
  expect(codes(repo.check('--head', 'change'))).toEqual([]);
  repo.write({ 'spec/token.md': 'two\n' }).commit().git('switch', '-q', 'change');
  expect(codes(repo.check())).toEqual(['contract_invalidated']);
  repo.warrant('approve', 'TASK-1');
  expect(codes(repo.check())).toEqual([]);
});

describe('on GitHub', () => {
  async function opened(contract: string | null, base: Record<string, string> = {}) {
    const github = await sandboxForTest({ files: { 'src/token.ts': 'old\n', ...base } });
    const task = {
      [`${FOLDER}/plan.md`]: PLAN,
      [`${FOLDER}/handoff.md`]: HANDOFF,
      ...(contract ? { [CONTRACT]: contract } : {}),
    };
    github.as('agent').commit('work', { ...task, 'src/token.ts': 'new\n' });
    const pull = await github.as('agent').open('work');
    github.advance(60);
    await github.as('reviewer-a').label(pull, 'brain:approved');
    return { github, pull };
  }

  it('a contract adds no request', async () => {
    const requestsWith = async (contract: string | null) => {
      const { github, pull } = await opened(contract);
      github.requests.length = 0;
      expect((await github.runActionOn(pull)).outputs.conclusion).toBe('clear');
      return github.requests.length;
    };
    const contract = contractText({
      contract: { forbidden_operations: ['delete test/**'] },
      warrant_required: { evidence_required: ['handoff'], authority_required: ['reviewer-a'] },
    });
    expect(await requestsWith(contract)).toBe(await requestsWith(null));
  });

  it('moving the commit that invalidation starts from voids the merge approval', async () => {
    const invalidation_conditions = [{ condition: 'The format changes', paths: ['spec/**'] }];
    const { github, pull } = await opened(contractText({ projection_required: { invalidation_conditions } }));
    const plan_digest = JSON.parse(
      fs.readFileSync((await github.runActionOn(pull)).outputs['verdict-file'] as string, 'utf8'),
    ).tasks[0].plan_digest;
    const approveFrom = (base_commit: string) => {
      const said = {
        task_id: 'TASK-1',
        phase: 'C-3',
        c3_status: 'APPROVED',
        approved_by: 'reviewer-a',
        approved_at: 'today',
      };
      const file = { ...said, plan_hash: plan_digest, _warrant: { version: 1, plan_digest, base_commit } };
      github.advance(60);
      github.as('agent').commit(pull, { [`${FOLDER}/approvals/c3.json`]: JSON.stringify(file) });
      github.advance(60);
    };
    approveFrom(github.sha('main'));
    await github.as('reviewer-a').comment(pull, '/warrant approve');
    expect((await github.runActionOn(pull)).outputs.conclusion).toBe('clear');
    approveFrom(github.as('owner').commit('main', { 'spec/token.md': 'two\n' }));
    expect((await github.runActionOn(pull)).outputs.conclusion).toBe('waiting');
  });

  it('a team that the contract names must approve', async () => {
    const { github, pull } = await opened(
      contractText({ warrant_required: { authority_required: ['@acme/security'] } }),
    );
    github.addTeam('security', ['reviewer-b']);
    github.setPermissions('actions', { members: 'read' });
    expect((await github.runActionOn(pull)).outputs.conclusion).toBe('waiting');
    await github.as('reviewer-b').review(pull, 'APPROVE');
    expect((await github.runActionOn(pull)).outputs.conclusion).toBe('clear');
  });

  it('a precedent is read from the base', async () => {
    const calibration = { target: 'token expiry', severity: 'low' };
    const citing = contractText({
      warrant_required: { calibration, precedent_citations: ['earlier'], evidence_required: ['load.md'] },
    });
    const base = {
      'specs/earlier/spec.md': '# Earlier work\n',
      'specs/earlier/contract.yml': contractText({ warrant_required: { calibration } }),
      '.github/warrant.yml': 'modes: { light: { gates: { self_review: false } } }\n',
    };
    const { github, pull } = await opened(citing, base);
    expect((await github.runActionOn(pull)).outputs.conclusion).toBe('clear');
  });
});
