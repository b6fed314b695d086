// Which commit the witness runs, against which base, and under whose policy.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Payload, textOf, trunkIn } from '../../../bot/targets.ts';
import { WarrantError } from '../../../core/model/problem.ts';
import { openRepository, type Repository } from '../../../sources/git/repository.ts';
import { readPayload } from '../inputs.ts';

export interface WitnessSubject {
  cwd: string;
  head: string;
  base: string;
  policyRef: string;
  description: string;
}

function badCheckout(cause: string): WarrantError {
  // biome-ignore lint/suspicious/noTemplateCurlyInString: a workflow's expression
  const ref = '${{ github.event.pull_request.head.sha }}';
  return new WarrantError({
    cause,
    fix: `Before this step, run actions/checkout with \`ref: ${ref}\` and \`fetch-depth: 0\`.`,
  });
}

function pullOf(env: NodeJS.ProcessEnv): NonNullable<Payload['pull_request']> {
  const event = env.GITHUB_EVENT_NAME ?? '';
  const pull = event === 'pull_request' && readPayload(env.GITHUB_EVENT_PATH).pull_request;
  if (pull) return pull;
  throw new WarrantError({
    cause:
      `\`job: witness\` was started by \`${event}\`. It runs a pull request's code, so it works only on ` +
      '`pull_request`, where a fork gets no secret and no token that can write.',
    fix: 'Give it a workflow of its own with `on: pull_request`.',
  });
}

/** Empty if there is none. */
async function commitAt(repository: Repository, ref: string): Promise<string> {
  const asked = repository.git(['rev-parse', '--verify', '--quiet', `${ref}^{commit}`]);
  return (await asked.catch(() => '')).trim();
}

/** The branch as it was just fetched, as the gate reads it: a re-run keeps the payload of its first attempt. */
async function fetchedBranch(repository: Repository, branch: string): Promise<string> {
  // In full, since a tag named `origin/main` would win over the short name.
  const ref = `refs/remotes/origin/${branch}`;
  if (await commitAt(repository, ref)) return ref;
  throw badCheckout(`The checkout lacks the branch \`${branch}\`, which this pull request goes into.`);
}

export async function readSubject(env: NodeJS.ProcessEnv): Promise<WitnessSubject> {
  const pull = pullOf(env);
  const workspace = env.GITHUB_WORKSPACE || process.cwd();
  if (!existsSync(join(workspace, '.git'))) throw badCheckout('The workspace holds no git repository at its root.');
  const repository = await openRepository(workspace);
  const head = textOf(pull.head?.sha);
  if (repository.shallow) throw badCheckout('The checkout is shallow, so where the change began cannot be known.');
  if (!head || head !== (await commitAt(repository, 'HEAD')))
    throw badCheckout(`The checkout is not the pull request's head, ${head.slice(0, 12)}.`);
  return {
    cwd: repository.root,
    head,
    base: await fetchedBranch(repository, textOf(pull.base?.ref)),
    policyRef: await fetchedBranch(repository, trunkIn(pull)?.branch ?? ''),
    description: textOf(pull.body),
  };
}
