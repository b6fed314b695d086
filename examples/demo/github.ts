import { startSandbox } from '../../test/sandbox/index.ts';
import { BASE, CHANGE, recordsFor, TASK } from '../../test/support/example.ts';
import { stageOn } from './stage.ts';

const LABEL = 'brain:approved';
const EVIDENCE = `${TASK}/evidence/run.json`;

/** Plays one pull request from opening to merge, with the built App on a GitHub that runs on loopback. */
export async function playOnGitHub(): Promise<void> {
  const github = await startSandbox({ files: BASE, with: 'app' });
  const [agent, brain, triager, owner] = [
    github.as('agent'),
    github.as('reviewer-a'),
    github.as('triager'),
    github.as('owner'),
  ];
  let pull = 0;
  const { step, merge } = stageOn(github, () => pull);

  try {
    const { [EVIDENCE]: evidence = '', ...approval } = recordsFor(BASE, CHANGE);
    const longer = { 'src/token.mjs': `${CHANGE['src/token.mjs']}\nexport const LIFETIME_MINUTES = 60;\n` };
    const newEvidence = recordsFor(BASE, { ...CHANGE, ...longer })[EVIDENCE] ?? '';

    await step('The agent opens a pull request without evidence', 'failure', async () => {
      agent.commit('token-expiry', { ...CHANGE, ...approval });
      pull = await agent.open('token-expiry', { title: 'Tokens expire after an hour' });
    });
    await step('It pushes the evidence', 'pending', () => agent.commit(pull, { [EVIDENCE]: evidence }));
    await step('Even an admin cannot merge yet', 'pending', () => merge(405));
    await step('Somebody who is no Brain applies the label, and the bot takes it off', 'pending', () =>
      triager.label(pull, LABEL),
    );
    await step('A Brain approves', 'success', () => brain.label(pull, LABEL));
    await step('The agent pushes more code, which voids the approval', 'pending', () =>
      agent.commit(pull, { ...longer, [EVIDENCE]: newEvidence }),
    );
    await step('The Brain reads what changed and approves again, by comment', 'success', () =>
      brain.comment(pull, '/warrant approve'),
    );
    await step('The base moves and the agent rebases: the approval holds', 'success', () => {
      owner.commit('main', { 'README.md': 'Tokens\n' });
      agent.rebase(pull);
    });
    await step('The pull request merges', 'success', () => merge(200));
  } finally {
    await github.close();
  }
}
