import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { checkout, onMain } from './checkout.ts';

const WORKFLOW = '.github/workflows/warrant.yml';
const HOW = "run this again with an admin's token";

const allowedOn = ({ world }: any) => world.actionsPolicies.map(({ rules }: any) => rules[0].parameters.allowed_events);

test("with an admin's token, the trial's workflow is allowed each of its events, and nothing is enforced", async () => {
  const { repo, github, warrant, push } = await checkout();
  expect((await warrant('init', '--dry-run')).stdout).toContain('on GitHub, allow pull_request_target');
  expect(allowedOn(github)).toEqual([]);
  expect((await warrant('init', '--yes')).stdout).not.toContain(HOW);
  const events = ['', '-review-relay', '-schedule'].flatMap((name) =>
    Object.keys(parse(repo.read(`.github/workflows/warrant${name}.yml`)).on),
  );
  expect(allowedOn(github)).toEqual([[...new Set(events)]]);
  expect([github.world.rulesets, github.world.labels]).toEqual([[], []]);
  await push();
  expect((await warrant('doctor')).stdout).not.toContain('event_blocked');
  expect((await warrant('init', '--yes')).stdout).toContain('There is nothing to change.');
});

test('an event that the workflow gains is allowed by the next run', async () => {
  const { repo, github, warrant } = await checkout();
  await warrant('init', '--yes');
  repo.write({ [WORKFLOW]: repo.read(WORKFLOW).replace('  merge_group:', '  milestone:\n$&') });
  expect((await warrant('init', '--yes')).stdout).toContain('on GitHub, also allow milestone');
  expect(allowedOn(github)).toEqual([expect.arrayContaining(['milestone', 'pull_request_target'])]);
});

test('without a token, init says how to allow the event', () => {
  expect(onMain().warrant('init', '--yes').stdout).toMatch(/If the repository is public.*\n.*GITHUB_TOKEN=/);
});

test("with a writer's token the files are written, and doctor gives an admin the same fix", async () => {
  const { as, warrant, push } = await checkout();
  expect(await as('reviewer-a')('init', '--yes')).toMatchObject({ status: 0, stdout: expect.stringContaining(HOW) });
  await push();
  expect((await warrant('doctor')).stdout).toMatch(/event_blocked.*`warrant init` with an admin's token/s);
});

test.each([
  ['GET', '/repos/acme/demo', 401],
  ['POST', '/actions/policies', 403],
])('when %s %s is refused, the files are still written and the cause is given', async (method, path, status) => {
  const { repo, github, warrant } = await checkout();
  github.faults.add({ method, path }, { status });
  const run = await warrant('init', '--yes');
  expect(run).toMatchObject({ status: 0, stdout: expect.stringContaining(`GitHub answered ${status}`) });
  expect(run.stdout).toContain(HOW);
  expect(repo.read(WORKFLOW)).toContain('pull_request_target');
});
