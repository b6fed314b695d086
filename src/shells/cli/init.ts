import { realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { approvalWarnings, refuseGateThatCannotPublish } from '../../adopt/doctor/before-enforcing.ts';
import { withoutBannedWords } from '../../adopt/replay/masked.ts';
import { progressBar } from '../../adopt/replay/progress.ts';
import { DEFAULT_LAST, replay } from '../../adopt/replay/replay.ts';
import { replaySummary } from '../../adopt/replay/text.ts';
import { applySetup } from '../../adopt/setup/apply.ts';
import { planGitHub } from '../../adopt/setup/enforce.ts';
import { planFiles } from '../../adopt/setup/file-plan.ts';
import { changes, findings, hasChanges, nextSteps, type Setup } from '../../adopt/setup/messages.ts';
import type { Choices } from '../../adopt/setup/policy-file.ts';
import { openProject } from '../../adopt/setup/project.ts';
import { repositoryName } from '../../adopt/setup/remote.ts';
import { readRepository } from '../../adopt/setup/settings.ts';
import { describeProblem, orThrow, problemsOf, WarrantError } from '../../core/model/problem.ts';
import { openObjectStore } from '../../sources/git/objects.ts';
import { findBase, resolveCommit } from '../../sources/git/revisions.ts';
import { connect, findToken } from '../../sources/github/connect.ts';
import { DEFAULT_BASE } from './options.ts';
import { print, warn } from './output.ts';

interface InitOptions extends Choices {
  action?: string;
  repo?: string;
  base?: string;
  dryRun?: boolean;
  yes?: boolean;
}

const HELP = `
The presets combine. Running it again adds what is missing and keeps your edits. With --enforce, it uses
GITHUB_TOKEN or GH_TOKEN, which must be an admin's.

Examples:
  warrant init                           report on pull requests, without blocking
  warrant init --solo --enforce --yes    one person, enforced at once
  warrant init --from plangate --dry-run`;

function parseAction(value: string): string {
  if (/^[\w-]+\/[\w./-]+@[\w./-]+$/.test(value)) return value;
  throw new InvalidArgumentError('Write it as OWNER/REPO@REF.');
}

async function planSetup(options: InitOptions): Promise<Setup> {
  const local = await openProject(process.cwd());
  const enforce = options.enforce === true;
  const client =
    enforce && findToken() ? connect(orThrow(repositoryName(local, options.repo, process.env.GITHUB_API_URL))) : null;
  const facts = client && (await readRepository(client));
  const project = { ...local, defaultBranch: facts?.defaultBranch ?? local.defaultBranch };
  const files = await planFiles(project, { ...options, distFolder: dirname(realpathSync(process.argv[1] ?? '')) });
  if (client) refuseGateThatCannotPublish(project, files);
  const github = client && facts && (await planGitHub({ github: client, facts, files, branch: project.branch }));
  const warnings = [...files.warnings, ...(client ? await approvalWarnings(client, files.policy) : [])];
  return { project, files: { ...files, warnings }, github, enforce };
}

/** The set-up does not depend on the history, so a replay that fails is only a warning. */
async function showReplay({ project: { repository }, files: { policy } }: Setup, base?: string): Promise<void> {
  const store = openObjectStore(repository.root);
  try {
    const tip = (await findBase(store, base)) ?? (await resolveCommit(store, 'HEAD'));
    const onProgress = progressBar(process.stderr);
    const result = await replay({
      repository,
      store,
      tip,
      last: DEFAULT_LAST,
      policy,
      policySource: 'this policy',
      onProgress,
    });
    print(`${replaySummary(withoutBannedWords(result, policy.banned_words))}\n\n`);
  } catch (error) {
    warn(`Past merges were not replayed. ${problemsOf(error).map(describeProblem).join(' ')}`);
  } finally {
    store.close();
  }
}

async function confirmed(): Promise<boolean> {
  if (!process.stdin.isTTY) {
    const cause = 'There is no terminal to ask on, so nothing was changed.';
    throw new WarrantError({ cause, fix: 'Add --yes to make these changes.' });
  }
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('')));
  const answer = await Promise.race([terminal.question('Make these changes? [y/N] ').catch(() => ''), closed]);
  terminal.close();
  return /^y(es)?$/i.test(answer.normalize('NFKC').trim());
}

async function init(options: InitOptions): Promise<void> {
  const setup = await planSetup(options);
  print(`${findings(setup)}\n\n`);
  await showReplay(setup, options.base);
  for (const warning of setup.files.warnings) warn(warning);
  print(`${changes(setup)}\n\n`);
  if (options.dryRun) return print('This was a dry run: nothing was changed.');
  if (hasChanges(setup)) {
    if (!options.yes && !(await confirmed())) return print('Nothing was changed.');
    await applySetup(setup.project.repository.root, setup.files.writes, setup.github?.steps ?? []);
  }
  print(nextSteps(setup));
}

export function define(command: Command): void {
  command
    .description('Set Warrant up in this repository: a policy, a workflow, and instructions for agents')
    .option('--solo', 'for one person: self-approval, one Brain, no external review')
    .option('--agents-only', "ask for a task only where a change looks like an agent's")
    .addOption(
      new Option('--from <tool>', 'accept claimed results, and only note a missing optimization review').choices([
        'plangate',
      ]),
    )
    .option('--enforce', 'block merges; with a token, also create the labels and the ruleset')
    .option(
      '--action <owner/repo@ref>',
      'run a hosted copy of the Action, in place of one in this repository',
      parseAction,
    )
    .option('--repo <owner/repo>', "the repository on GitHub (default: the remote's)")
    .option('--base <ref>', `the branch whose merges to replay ${DEFAULT_BASE}`)
    .option('--dry-run', 'show what would change')
    .option('-y, --yes', 'do not ask')
    .addHelpText('after', HELP)
    .action(init);
}
