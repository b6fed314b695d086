import { expect, test } from 'vitest';
import { leanStage, modules, PLAN } from '../../bot/lean.ts';

const PATH = 'docs/plans/basket.md';

test('beside a plan file, the brief quotes what the description admits, and asks for no recorded run', async () => {
  const body = '## Test plan\n\n- ❌ the browser tests (2 assertions)\n\n## Known issues\n\n- It crashes for admins.\n';
  const pr = await leanStage({ body, change: { ...modules('src/basket'), [PATH]: PLAN } });
  const { report, verdict } = await pr.judge();
  expect(verdict?.tasks[0]?.known_issues).toEqual([
    'It crashes for admins.',
    '❌ the browser tests (2 assertions)',
    'Baskets of guests are not covered.',
  ]);
  expect(report).not.toContain('warrant verify');
});

test.each([
  ['that declares a mode keeps that mode', `Mode: high_risk\n\n${PLAN}`, 'high_risk'],
  ['that declares none adopts nothing', PLAN, 'ultra_light'],
])('removing an open plan file %s', async (_, plan, mode) => {
  const pr = await leanStage({
    body: '',
    base: { [PATH]: plan },
    change: { [PATH]: null, 'src/basket/a.ts': 'a();\n' },
  });
  expect((await pr.judge()).mode).toBe(mode);
});
