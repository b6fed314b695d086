import { expect, test } from 'vitest';
import { audit } from '../../bench/load/audit.ts';
import { runLoad } from '../../bench/load/run.ts';
import { sandboxForTest } from '../sandbox/start.ts';
import { openSmall } from '../shells/app/steps.ts';

test('faults, a killed instance and a Redis restart leave every verdict right', { timeout: 600_000 }, async () => {
  const plan = { deliveries: 300, pulls: 16, perSecond: 20, seed: 1, env: { WARRANT_LEASE_SECONDS: '5' } };
  const { faults, counts } = await runLoad(plan);
  expect(faults).toEqual([]);
  for (const count of Object.values(counts)) expect(count).toBeGreaterThan(0);
});

test('the audit notices a pass without a warrant, a wrong verdict and a second report', async () => {
  const github = await sandboxForTest({ with: 'app' });
  const number = await openSmall(github);
  await github.idle();
  const people = { pulls: [{ number, branch: 'fix', sound: true }], warrantedFrom: new Map(), act: async () => {} };
  expect(await audit(github, people)).toEqual([]);
  await github.apps[0]?.stop();
  await github.as('warrant').check(number, 'warrant');
  await github.as('warrant').comment(number, github.comments(number)[0]?.body ?? '');
  expect((await audit(github, people)).join('\n')).toMatch(/without its warrant\n#1 shows success[\s\S]*has 2 reports/);
});
