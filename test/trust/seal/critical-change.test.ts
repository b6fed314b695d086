import fs from 'node:fs';
import { expect, test } from 'vitest';
import { sandboxForTest } from '../../sandbox/start.ts';
import { BASE, CHANGE, TASK } from '../../support/example.ts';
import { Repo } from '../../support/repo.ts';
import { signersYaml, sshKey, tokenOf, warrant } from '../signing/keys.ts';
import { auditJson, openIndependently, saved, sealIn, sealKeys } from './keys.ts';

const CONTRACT = `transition_contract:
  actor: { type: ai, role: Executor }
  transition:
    current_state: Tokens never expire
    desired_state: Tokens expire after an hour
  contract:
    allowed_operations: [modify src/token.mjs, create test/**]
    forbidden_operations: [delete test/**]
    invariants: [{ invariant: The tests pass, step: test }]
    stop_conditions: [{ condition: A table must change, paths: ["db/**"] }]
  warrant_required:
    calibration: { target: token expiry, severity: incident, pace: normal }
    authority_required: [reviewer-b]
    rollback_or_recovery: Revert the commit
  uncertainty_handling: {}
  projection_required: {}
  obstruction_handling: {}
`;

const review = (title: string, finding: string) => `# ${title}\n\n${finding}\n\nVerdict: PASS\n`;
const { [`${TASK}/plan.md`]: plan = '', [`${TASK}/review-self.md`]: selfReview = '', ...work } = CHANGE;

const PLAN = {
  [`${TASK}/plan.md`]: `${plan.replace('Mode: standard', 'Mode: critical')}\n## Risks\n\nEverybody is signed out once.\n`,
  [`${TASK}/contract.yml`]: CONTRACT,
  [`${TASK}/review-self.md`]: selfReview,
  [`${TASK}/review-plan.md`]: review('Plan review', 'Both criteria can be tested, and the risk is named.'),
};

const CODE = {
  ...work,
  [`${TASK}/review-optimization.md`]: review('Optimization', 'One comparison a request; nothing to simplify.'),
  [`${TASK}/release-check.md`]: review('Release check', 'A revert restores the old tokens.'),
  [`${TASK}/result.json`]: '{ "relied_on": [], "inferences": [], "obstructions": [] }\n',
};

test.each(['action', 'app'] as const)(
  'under the %s, a critical change with a contract goes from plan to merge with two Brains, and its seal verifies',
  async (shell) => {
    const [brains, keys] = [{ 'reviewer-a': sshKey(), 'reviewer-b': sshKey() }, sealKeys()];
    const policy = `${BASE['.github/warrant.yml']}require_signature: true\n${signersYaml(brains)}`;
    const repo = new Repo({ ...BASE, '.github/warrant.yml': policy });
    const github = await sandboxForTest({
      repoDir: repo.dir,
      with: shell,
      action: { inputs: { 'seal-key': keys.pem } },
      app: { env: { WARRANT_SEAL_KEY: keys.pem } },
    });
    const agent = github.as('agent');
    const written = (name: string) => ({ [`${TASK}/${name}`]: repo.read(`${TASK}/${name}`) });
    async function approve(login: keyof typeof brains, pull: number) {
      await github.idle();
      github.advance(60);
      expect((await agent.merge(pull)).status).toBe(405);
      const args = ['sign', 'approve', '--pr', `acme/demo#${pull}`, '--key', brains[login].file, '--post'];
      expect((await warrant(args, tokenOf(github, login))).status).toBe(0);
      await github.idle();
    }

    repo.write(PLAN).warrant('approve', TASK, '--by', 'reviewer-a', '--sign', brains['reviewer-a'].file);
    agent.commit('plan', { ...PLAN, ...written('approvals/c3.json') });
    const planPull = await agent.open('plan');
    await approve('reviewer-a', planPull);
    await approve('reviewer-b', planPull);
    expect((await agent.merge(planPull)).status, github.comments(planPull)[0]?.body).toBe(200);

    expect(repo.write(CODE).warrant('verify', TASK).status).toBe(0);
    const head = agent.commit('code', { ...CODE, ...written('evidence/run.json') });
    const pull = await agent.open('code', { body: 'Task: TASK-0042' });
    await github.asApp('some-ci').check(pull, 'test');
    await approve('reviewer-a', pull);
    await approve('reviewer-b', pull);
    const seal =
      shell === 'app'
        ? sealIn(github.result(pull)?.text)
        : fs.readFileSync(github.runs.at(-1)?.outputs['seal-file'] as string, 'utf8');
    expect((await agent.merge(pull)).status, github.comments(pull)[0]?.body).toBe(200);

    const audited = await auditJson(seal, keys.publicFile);
    expect(audited).toMatchObject({
      exit: 0,
      allowed: true,
      waivers: [],
      verdict: { mode: { effective: 'critical' } },
    });
    const { stdout } = await warrant(['audit', saved(seal), '--key', keys.publicFile]);
    expect(stdout).toMatch(/allowed to merge: the verdict was clear[\s\S]*pass +plan_first[\s\S]*pass +contract/);
    const statement = openIndependently(seal, keys.publicPem);
    expect(statement).toMatchObject({
      _type: 'https://in-toto.io/Statement/v1',
      subject: [{ name: `acme/demo#${pull}`, digest: { gitCommit: head } }],
      predicate: {
        plan_digests: { [TASK]: JSON.parse(repo.read(`${TASK}/approvals/c3.json`))._warrant.plan_digest },
        change_digest: JSON.parse(repo.read(`${TASK}/evidence/run.json`)).change_digest,
        approvals: [
          { kind: 'plan', by: 'reviewer-a', via: 'file', signed: true },
          { kind: 'merge', by: 'reviewer-a', head, signed: true },
          { kind: 'merge', by: 'reviewer-b', head, signed: true },
        ],
        result: { phases: [{ phase: 'structure' }, { phase: 'generation' }, { phase: 'polish' }] },
      },
    });
    expect(openIndependently(seal, sealKeys().publicPem)).toBeNull();
  },
);
