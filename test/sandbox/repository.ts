import { type Branch, runTarget } from './branches.ts';
import type { ActionOptions } from './drivers/action.ts';
import type { Drivers } from './drivers/drivers.ts';
import { playWitness, type WitnessJobOptions } from './drivers/witness.ts';
import { pullJson } from './rest/json/pulls.ts';
import { settings } from './settings.ts';
import { botOf, callerNamed } from './state/accounts.ts';
import { type ArtifactContent, fileWitness, upload, type Witnessed, type WitnessOptions } from './state/artifacts.ts';
import { buildEvent } from './state/events.ts';
import { DEFAULT_BRANCH, type World } from './state/model.ts';
import { pullNumbered } from './state/pulls.ts';
import { mergeQueued } from './state/queue.ts';
import { fullName, writeToDisk } from './state/refs.ts';
import { deleteRepository, renameRepository, setPrivate } from './state/repositories.ts';
import { type Jobs, type RunOptions, startRun, updateRun } from './state/workflow-runs.ts';
import { type User, userHelpers } from './user.ts';
import { views } from './views.ts';

/** What a test does with one repository of the sandbox. */
export function repositoryHelpers(world: World, drivers: Drivers) {
  const owner = callerNamed(world, 'owner');
  const runAction = drivers.actionOf(world);
  const payload = (name: string, fields: object) => buildEvent(world, owner, name, fields).payload;
  const pushed = (number: number) =>
    payload('pull_request', {
      action: 'synchronize',
      number,
      pull_request: pullJson(world, pullNumbered(world, number)),
    });

  return {
    ...views(world),
    ...settings(world),
    repository: fullName(world.repo),
    world,
    published: world.published,
    runAction,
    /** `via` makes the user act through that app. `workflow` names the workflow run behind `actions`. */
    as(name: string, { via, workflow }: { via?: string; workflow?: string } = {}): User {
      const app = via && { app: botOf(world, via).app };
      const run = workflow && { run: { id: world.nextId(), name: workflow, event: 'pull_request' } };
      return userHelpers(world, { ...callerNamed(world, name), ...app, ...run });
    },
    /** Another app, such as a CI service, to publish statuses and check runs as. A workflow cannot see a `private` one. */
    asApp(slug: string, traits: { private?: boolean } = {}): User {
      const account = botOf(world, slug);
      Object.assign(account.app ?? {}, traits);
      return userHelpers(world, {
        token: slug,
        account,
        app: account.app,
        permissions: { checks: 'write', statuses: 'write' },
      });
    },
    /** A new run of a workflow, by default `CI`, with these jobs. With none it is queued. */
    ci(target: Branch, jobs: Jobs = {}, options: RunOptions = {}) {
      const suite = startRun(world, runTarget(world, target), jobs, options);
      return {
        id: suite.run?.id as number,
        set: (more: Jobs, state?: string) => updateRun(world, suite, more, state),
        upload: (name: string, content: ArtifactContent) => upload(world, suite, name, content),
      };
    },
    /** A run of `Warrant witness`, by default a finished one, with its job and its artifact. */
    witness: (target: Branch, record: Witnessed, options?: WitnessOptions) =>
      fileWitness(world, runTarget(world, target), record, options),
    gitUrl: (user = 'owner', owner = world.repo.owner) =>
      `${world.url.replace('//', `//${encodeURIComponent(user)}:x@`)}/${owner}/${world.repo.name}.git`,
    /** The bare repository, brought up to date, to read from. */
    gitDir: () => writeToDisk(world, world.repo),
    /** Runs the Action once on a pull request as it is now. */
    runActionOn: (number: number, overrides?: ActionOptions) =>
      runAction('pull_request_target', pushed(number), overrides),
    /** Plays the witness's workflow with the real Action, which runs the project's tests. */
    runWitnessOn: (number: number, options: WitnessJobOptions = {}) =>
      playWitness(world, runAction, options.payload ?? pushed(number), options),
    schedule: (overrides?: ActionOptions) =>
      runAction('schedule', payload('schedule', { schedule: '0 * * * *' }), overrides),
    /** Merges the queue up to its last passing group, and gives the numbers merged. */
    mergeQueued: (branch = DEFAULT_BRANCH) => mergeQueued(world, owner, branch),
    rename: (name: string) => renameRepository(world, owner, name),
    setPrivate: (hidden = true) => setPrivate(world, owner, hidden),
    delete: () => deleteRepository(world, owner),
  };
}
