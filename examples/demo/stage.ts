import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Sandbox } from '../../test/sandbox/index.ts';
import { expectToSee, scene } from './narrate.ts';
import { CLI } from './places.ts';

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

  async function showBrief(exitStatus: number): Promise<void> {
    const env = { ...process.env, GITHUB_API_URL: github.url, GITHUB_TOKEN: 'reviewer-a' };
    const args = ['check', '--pr', `acme/demo#${pull()}`];
    console.log(`\n$ warrant ${args.join(' ')}\n`);
    const [status] = await once(spawn(process.execPath, [CLI, ...args], { env, stdio: 'inherit' }), 'close');
    expectToSee(status, exitStatus);
  }

  return { step, merge, showBrief };
}
