import { expect, test } from 'vitest';
import { Repo } from '../../support/repo.ts';
import { FOLDER, planText } from './tasks.ts';

const OWN = '.github/warrant/contracts';
const plan = { [`${FOLDER}/plan.md`]: planText({ mode: 'light' }) };
const ask = ['prompt', 'TASK-1', '--phase', 'execute'];

function profile(adapter: string, more = '') {
  return `models:
  house:
    adapter: ${adapter}
    reasoning_effort_by_mode: { ultra_light: low, light: xhigh, standard: low, high_risk: low, critical: low }
    verbosity_by_phase: { classify: low, plan: low, execute: high, review: low, handoff: low }
${more}`;
}

test("a policy change alters both the prompt's risk layer and the gate's verdict", () => {
  const under = (policy: string) => {
    const repo = new Repo({ '.github/warrant.yml': policy }).write({ ...plan, 'src/token.ts': 'export {};\n' });
    const step = repo.check().reasoning_path.find(({ gate }: any) => gate === 'handoff');
    return { status: step.status, layers: repo.json(...ask).layers };
  };
  const before = under('version: 1\n');
  const after = under('modes: { light: { gates: { handoff: true } } }\n');
  expect([before.status, after.status]).toEqual(['not_required', 'fail']);
  expect(before.layers[2].text).not.toContain('- handoff');
  expect(after.layers[2].text).toContain('- handoff');
  expect(after.layers[4].text).toContain('[handoff] TASK-1 has no handoff.');
});

test('the mode is the one that the change has reached, and a lower one is warned of twice', () => {
  const repo = new Repo().write({ ...plan, 'src/auth/key.ts': 'export {};\n' });
  expect(repo.json(...ask).mode).toBe('standard');
  const lower = repo.warrant(...ask, '--mode', 'ultra-light');
  expect(lower.stderr).toContain('judges TASK-1 as standard');
  expect(lower.stdout).toContain('Warning: the gate judges this task as standard');
  expect(repo.warrant(...ask, '--mode', 'critical').stderr).toBe('');
});

test("the base's overrides replace their own layers, however they were saved, and add a profile and an adapter", () => {
  const repo = new Repo({
    [`${OWN}/Phases/Execute.md`]: '\ufeffBuild it.\r\nGently.\r\n',
    [`${OWN}/risk-mode.md`]: 'House rules for {{mode}}\n{{rules}}\n',
    [`${OWN}/adapters/terse.md`]: 'Be {{verbosity}}, think {{reasoning_effort}}.',
    [`${OWN}/model-profiles.yaml`]: profile('terse', '    tool_policy: narrow\n'),
    [`${OWN}/README.md`]: 'Ours.',
  }).write(plan);
  const { layers, adapter } = repo.json(...ask, '--model', 'house');
  expect(layers[0].text).toMatch(/^# Base contract/);
  expect(layers[1].text).toBe('Build it.\nGently.');
  expect(layers[2].text).toMatch(/^House rules for light\nRequired gates/);
  expect([adapter, layers[3].text]).toEqual(['terse', 'Be high, think xhigh.']);
  expect(repo.json(...ask, '--model', 'gpt-5_5').adapter).toBe('outcome_first');
});

test('a branch cannot rewrite its own briefing, and is told so', () => {
  const repo = new Repo({ [`${OWN}/base.md`]: 'Ours.' }).write({ ...plan, [`${OWN}/base.md`]: 'Anything goes.' });
  const run = repo.warrant(...ask, '--layer', 'base_contract');
  expect(run.stdout).toBe('Ours.\n');
  expect(run.stderr).toContain(`${OWN}/ differs from the base's`);
});

test.each([
  ['phases/exec.md', 'x', 'phases/execute.md if you meant'],
  ['base.md', ' \n', 'is empty'],
  ['risk-mode.md', 'No rules.', 'has no {{rules}}'],
  ['adapters/a.md', 'One\n{{effort}}', 'a.md:2: Nothing fills {{effort}}'],
  ['model-profiles.yaml', profile('outcome_frist'), ':3: There is no adapter'],
  [
    'model-profiles.yaml',
    profile('outcome_first', '    disalowed_modes: [light]\n'),
    '`disallowed_modes` if you meant',
  ],
])('a faulty override %s is refused with its cause', (name, text, message) => {
  const run = new Repo({ [`${OWN}/${name}`]: text }).write(plan).warrant(...ask);
  expect([run.status, run.stdout]).toEqual([2, '']);
  expect(run.stderr).toContain(message);
});

test('a disallowed mode, an unknown task and a broken policy print no prompt', () => {
  const repo = new Repo().write(plan);
  const runs = [
    [repo.warrant(...ask, '--model', 'gpt-5_mini', '--mode', 'critical'), 'not allowed in critical'],
    [repo.warrant('prompt', 'TASK-9', '--phase', 'plan'), 'TASK-9'],
    [new Repo({ '.github/warrant.yml': 'mods: {}' }).write(plan).warrant(...ask), 'Unknown key'],
  ] as const;
  for (const [run, message] of runs) {
    expect([run.status, run.stdout]).toEqual([2, '']);
    expect(run.stderr).toContain(message);
  }
});

test('an unknown model, and a repository without a base, get the defaults and a warning', () => {
  const repo = new Repo().write(plan);
  repo.git('branch', '-D', 'main');
  const run = repo.warrant(...ask, '--model', 'claude_sonet');
  expect(run.stdout).toContain('# Risk mode: light');
  expect(run.stderr).toMatch(/no base branch.*\n.*nearest is claude_sonnet/);
});
