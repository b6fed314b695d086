import type { Sandbox } from '../../test/sandbox/index.ts';
import { expectToSee, scene } from './narrate.ts';

const WHY_NOT_APPROVED = /(?:The label by|The plan:) [^<\n]*/g;

/** Plays the scenes of a sandbox's one pull request, which has the number that `pull` gives. */
export function stageOn(github: Sandbox, pull: () => number) {
  async function step(text: string, state: string, act: () => unknown): Promise<void> {
    scene(text);
    github.advance(60);
    await act();
    await github.idle();
    const result = github.result(pull());
    console.log(`check   ${result?.state}: ${result?.title}`);
    console.log(`labels  ${github.labels(pull()).join(', ') || 'none'}`);
    for (const [reason] of result?.summary?.matchAll(WHY_NOT_APPROVED) ?? []) console.log(`report  ${reason}`);
    expectToSee(result?.state, state);
  }

  async function merge(status: number): Promise<void> {
    const reply = await github.as('owner').merge(pull());
    console.log(`merge   ${reply.status} ${reply.body.message}`);
    expectToSee(reply.status, status);
  }

  return { step, merge };
}
