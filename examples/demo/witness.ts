import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startSandbox } from '../../test/sandbox/index.ts';
import { BASE, CHANGE } from '../../test/support/example.ts';
import { expectToSee } from './narrate.ts';
import { EXAMPLE } from './places.ts';
import { stageOn } from './stage.ts';

const read = (name: string): string => readFileSync(join(EXAMPLE, name), 'utf8');

const CODE = 'src/token.mjs';
const HOLLOW = "assert.equal(typeof accepts(issue('reviewer-a', 0), HOUR), 'boolean');";
const REAL = "assert.equal(accepts(issue('reviewer-a', 0), HOUR), false);";

function testWith(assertion: string): string {
  return `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { accepts, issue } from '../${CODE}';

const HOUR = 60 * 60 * 1000;

test('AC-1: refuses a token after an hour', () => {
  ${assertion}
});
`;
}

/** Plays a pull request whose tests the built Action runs with and without the change, and which the built App judges. */
export async function playWitness(): Promise<void> {
  const files = {
    ...BASE,
    '.github/warrant.yml': read('witness/warrant.yml'),
    '.github/workflows/warrant-witness.yml': read('../warrant-witness.yml'),
  };
  const github = await startSandbox({ files, with: 'app' });
  const [agent, brain] = [github.as('agent'), github.as('reviewer-a')];
  let pull = 0;
  const { step, merge, showBrief } = stageOn(github, () => pull);

  function push(assertion: string): void {
    agent.commit('token-expiry', { [CODE]: CHANGE[CODE] ?? '', 'test/token.test.mjs': testWith(assertion) });
    console.log(`test    ${assertion}`);
  }

  async function witness(withoutChange: string): Promise<void> {
    const { record, stdout } = await github.runWitnessOn(pull);
    if (!record) throw new Error(`The witness wrote no record:\n${stdout}`);
    const [seen] = record.tests;
    console.log(`witness “${seen?.name}” ${seen?.head} with the change, and ${seen?.without_change} without it`);
    expectToSee(seen?.without_change, withoutChange);
  }

  try {
    await step('An agent opens a pull request with its plan in the description, and a test', 'pending', async () => {
      push(HOLLOW);
      const body = read('witness/description.md');
      pull = await agent.open('token-expiry', { title: 'Expire tokens after an hour', body });
    });
    await step('The test passes, but the witness sees that it passes on the old code too', 'failure', () =>
      witness('passed'),
    );
    await showBrief(1);
    await step('The agent makes the test check the answer, and the witness runs again', 'pending', () => {
      push(REAL);
      return witness('failed');
    });
    await showBrief(0);
    await step('A Brain approves plan and code, in one review', 'success', () => brain.review(pull, 'APPROVE'));
    await step('The pull request merges, with no file written for the gate', 'success', () => merge(200));
  } finally {
    await github.close();
  }
}
