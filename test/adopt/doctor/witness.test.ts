import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { WITNESS_WORKFLOW } from '../../../src/core/model/witness.ts';
import { type Files, PROJECT } from '../../support/repo.ts';
import { checkout, onMain } from '../setup/checkout.ts';
import { GATE, POLICY, SCHEDULE } from '../setup/workflows/files.ts';

const example = (name: string) =>
  fs.readFileSync(path.join(PROJECT, `examples/${name}.yml`), 'utf8').replace('OWNER/', 'acme/');
const NAMED = `witness: { workflow: ${WITNESS_WORKFLOW} }\n`;
const PROFILE = `verification_profiles:
  default:
    - { name: install, run: make, setup: true }
    - { name: test, run: t, only: "t {files}", report: out.xml }
`;
const SOUND = {
  [GATE]: example('warrant'),
  [SCHEDULE]: example('warrant-schedule'),
  [WITNESS_WORKFLOW]: example('warrant-witness'),
  [POLICY]: `preset: lean\n${NAMED}${PROFILE}`,
  'a.test.js': '',
};
const edited = (file: keyof typeof SOUND, from: string | RegExp, to: string) => ({
  [file]: SOUND[file].replace(from, to),
});
const witness = (from: string | RegExp, to: string) => edited(WITNESS_WORKFLOW, from, to);
const policy = (more: string) => ({ [POLICY]: SOUND[POLICY] + more });
const alone = (text: string) => ({ [WITNESS_WORKFLOW]: null, [POLICY]: `preset: lean\n${text}` });
const soundBut = (files: Files) =>
  Object.fromEntries(Object.entries({ ...SOUND, ...files }).filter(([, text]) => text !== null));
const findings = (files: Files, ...flags: string[]) => onMain(soundBut(files)).json('doctor', ...flags).findings;

test("a sound witness has no finding, with the Action or the App, and neither has a preset's demand without one", () => {
  expect(findings({})).toEqual([]);
  expect(findings({ [GATE]: null, [SCHEDULE]: null }, '--app')).toEqual([]);
  expect(findings(alone(''))).toEqual([]);
});

test.each<[string, string, Files]>([
  ['witness_missing', 'no such file', { [WITNESS_WORKFLOW]: null }],
  ['workflow_invalid', 'YAML', { [WITNESS_WORKFLOW]: 'on: [\n' }],
  ['no_workflow', 'warrant init', { [GATE]: null }],
  ['witness_trigger', 'Add `pull_request:`', witness('pull_request:', 'push:')],
  ['witness_trigger', '`paths-ignore`', witness('pull_request:', '$& { paths-ignore: [docs] }')],
  ['witness_trigger', '`branches`', witness('pull_request:', '$& { branches: [dev] }')],
  ['witness_trigger', '`types`', witness('pull_request:', '$& { types: [opened] }')],
  ['witness_privileged', 'secrets', witness('pull_request:', '$&\n  pull_request_target:')],
  ['witness_privileged', 'may write contents', witness('contents: read', 'contents: write')],
  ['witness_privileged', 'everything', witness('    runs-on', '    permissions: write-all\n$&')],
  ['witness_privileged', 'default rights', witness(/^permissions:\n.*\n/m, '')],
  ['witness_steps', 'fetch-depth: 0', witness('fetch-depth: 0', 'fetch-depth: 9')],
  ['witness_steps', 'head.sha', witness(/ +ref: .*\n/, '')],
  ['witness_steps', 'no artifact', witness('name: warrant-witness', 'name: record')],
  ['witness_steps', '`job: witness`', witness(/uses: acme.*\n.*\n.*/, 'run: make')],
  ['action_missing', 'OWNER/', witness('acme/', 'OWNER/')],
  ['missing_trigger', 'Add Warrant witness', edited(GATE, 'Warrant witness, ', '')],
  ['missing_permission', 'actions: read', edited(GATE, '  actions: read\n', '')],
  ['witness_profile', 'no verification profile', edited(POLICY, PROFILE, '')],
  ['witness_profile', '`report`', edited(POLICY, /, only: .*xml/, '')],
  ['coverage_missing', 'min_diff_coverage', policy('min_diff_coverage: 80\n')],
  ['coverage_missing', '`coverage: true` in light', policy('modes: { light: { gates: { coverage: true } } }\n')],
  ['no_test_files', 'test_paths', policy('test_paths: [checks/**]\n')],
  ['witness_missing', 'min_diff_coverage', alone('min_diff_coverage: 80\n')],
  ['witness_missing', '`proof: true` in light', alone('modes: { light: { gates: { proof: true } } }\n')],
  ['witness_missing', '`acceptance: proven`', alone('modes: { light: { gates: { acceptance: proven } } }\n')],
])('%s is a problem that speaks of "%s"', (code, words, files) => {
  const problems = findings(files).filter(({ severity }: any) => severity === 'problem');
  expect(problems).toMatchObject([{ code }]);
  expect(`${problems[0].cause} ${problems[0].fix}`).toContain(words);
});

test.each<[string, string, Files]>([
  ['witness_unnamed', WITNESS_WORKFLOW, edited(POLICY, NAMED, '')],
  ['witness_hint', 'fresh checkout', edited(POLICY, ', setup: true', '')],
  ['witness_hint', '{files}', edited(POLICY, ' only: "t {files}",', '')],
  ['no_test_files', 'The default of', { 'a.test.js': null }],
])('%s is a note that speaks of "%s"', (code, words, files) => {
  const found = findings(files);
  expect(found).toMatchObject([{ code, severity: 'note' }]);
  expect(`${found[0].cause} ${found[0].fix}`).toContain(words);
});

test("a disabled witness is found, even where there is no gate's workflow", async () => {
  const scheduled = witness('pull_request:', "$&\n  schedule: [{ cron: '0 0 * * *' }]");
  const { github, warrant } = await checkout(soundBut({ [GATE]: null, ...scheduled }));
  github.leaveIdle(60);
  const { findings } = JSON.parse((await warrant('doctor', '--app', '--format', 'json')).stdout);
  expect(findings).toContainEqual(expect.objectContaining({ code: 'workflow_disabled', path: WITNESS_WORKFLOW }));
});
