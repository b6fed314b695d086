import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startSandbox } from '../../test/sandbox/index.ts';
import { BASE, CHANGE, TASK } from '../../test/support/example.ts';
import { EXAMPLE } from './places.ts';
import { stageOn } from './stage.ts';

const read = (name: string): string => readFileSync(join(EXAMPLE, 'lean', name), 'utf8');

/** Plays a pull request whose plan is its description, with the built App on a GitHub that runs on loopback. */
export async function playLean(): Promise<void> {
  const github = await startSandbox({ files: { ...BASE, '.github/warrant.yml': read('warrant.yml') }, with: 'app' });
  const [agent, brain] = [github.as('agent'), github.as('reviewer-a')];
  const code = Object.fromEntries(Object.entries(CHANGE).filter(([path]) => !path.startsWith(TASK)));
  const body = read('description.md');
  let pull = 0;
  const { step, merge, showBrief } = stageOn(github, () => pull);

  try {
    await step('An agent opens a pull request with a description, and CI fails', 'failure', async () => {
      const broken = code['src/token.mjs']?.replace('now < token', 'now <= token') ?? '';
      agent.commit('token-expiry', { ...code, 'src/token.mjs': broken });
      pull = await agent.open('token-expiry', { title: 'Expire tokens after an hour', body });
      github.ci(pull, { lint: 'success', test: 'failure' });
    });
    await step('It fixes the code, CI passes, and the reviewer gets a brief', 'pending', () => {
      agent.commit(pull, code);
      github.ci(pull, { lint: 'success', test: 'success' });
    });
    await showBrief(0);
    await step('A Brain approves, with one label', 'success', () => brain.label(pull, 'brain:approved'));
    await step('The agent drops a criterion from the description, which voids the approval', 'pending', async () => {
      await agent.edit(pull, { body: body.replace('- [x] A younger token is accepted\n', '') });
    });
    await step('Even an admin cannot merge now', 'pending', () => merge(405));
    await step('The agent puts it back', 'pending', () => agent.edit(pull, { body }));
    await step('The Brain approves again, in a review', 'success', () => brain.review(pull, 'APPROVE'));
    await step('The pull request merges, with no file written for the gate', 'success', () => merge(200));
  } finally {
    await github.close();
  }
}
