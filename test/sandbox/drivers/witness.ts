// Plays examples/warrant-witness.yml. The Action's step is real; the checkout and the upload are done here.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { runTarget } from '../branches.ts';
import { fileWitness } from '../state/artifacts.ts';
import type { World } from '../state/model.ts';
import { writeToDisk } from '../state/refs.ts';
import type { ActionOptions } from './action.ts';
import type { RunAction } from './workflow.ts';

export type WitnessJobOptions = ActionOptions & {
  /** A run that was approved or is run again, in place of a new one. */
  run?: ReturnType<typeof fileWitness>;
  /** A re-run keeps the payload of the first attempt. */
  payload?: any;
  event?: string;
  /** A shell line that is run in the workspace after the checkout. */
  afterCheckout?: string;
};

// As actions/checkout does with `fetch-depth: 0` and a commit as its `ref`.
const CHECK_OUT = `git init -q --template= && git remote add origin "$1" &&
  git -c maintenance.auto=false fetch -q origin '+refs/heads/*:refs/remotes/origin/*' "refs/pull/$2/head" &&
  git checkout -q --detach "$3"`;

export async function playWitness(world: World, runAction: RunAction, payload: any, options: WitnessJobOptions) {
  const { number, head } = payload.pull_request;
  const { run = fileWitness(world, runTarget(world, number), null, { state: 'in_progress' }) } = options;
  const line = `${CHECK_OUT} && ${options.afterCheckout ?? 'true'}`;
  const job = await runAction(options.event ?? 'pull_request', payload, {
    token: 'actions-read-only',
    workflow: 'Warrant witness',
    job: 'witness',
    checkOut: (cwd) =>
      execFileSync('sh', ['-c', line, 'sh', writeToDisk(world, world.repo), String(number), head.sha], {
        cwd,
        env: { PATH: process.env.PATH },
      }),
    ...options,
    inputs: { job: 'witness', ...options.inputs },
  });
  const file = job.outputs['witness-file'];
  const text = file ? readFileSync(file, 'utf8') : null;
  run.finish(text, { state: job.exitCode === 0 ? 'success' : 'failure' });
  return { ...job, run, record: text && JSON.parse(text) };
}
