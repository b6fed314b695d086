import { type Command, InvalidArgumentError } from 'commander';
import { replayPage } from '../../adopt/replay/html.ts';
import { withoutBannedWords } from '../../adopt/replay/masked.ts';
import { progressBar } from '../../adopt/replay/progress.ts';
import { DEFAULT_LAST, replay } from '../../adopt/replay/replay.ts';
import type { Replay } from '../../adopt/replay/summary.ts';
import { replayText } from '../../adopt/replay/text.ts';
import { withEachPreset } from '../../adopt/replay/variants.ts';
import { clientIfPossible } from '../../adopt/setup/remote.ts';
import type { StoredFile } from '../../core/model/files.ts';
import { POLICY_PATH } from '../../core/model/policy.ts';
import { type ObjectStore, openObjectStore } from '../../sources/git/objects.ts';
import { readRemote } from '../../sources/git/remote.ts';
import { openRepository, type Repository } from '../../sources/git/repository.ts';
import { basesForRules, resolveBase, usualBase } from '../../sources/git/revisions.ts';
import type { GitHub } from '../../sources/github/client.ts';
import { findToken } from '../../sources/github/connect.ts';
import { gitReader } from '../../sources/snapshot/git-reader.ts';
import { givenFile, workingPolicyFile } from '../../sources/snapshot/given-files.ts';
import { localParents } from '../../sources/snapshot/local-parents.ts';
import { policyFileAt } from '../../sources/snapshot/policy-chain.ts';
import { DEFAULT_BASE, formatOption } from './options.ts';
import { print, warn } from './output.ts';
import { loadChosen, parentOption } from './policy-choice.ts';

const FORMATS = {
  text: replayText,
  json: (result: Replay): string => JSON.stringify(result, null, 2),
  html: replayPage,
};

interface ReplayOptions {
  base?: string;
  last: number;
  policy?: string;
  parent?: string;
  repo?: string;
  offline?: boolean;
  format: keyof typeof FORMATS;
}

const HELP = `
It also shows the policy with each preset. With GITHUB_TOKEN or GH_TOKEN it reads the pull requests' descriptions;
without, the commit messages stand in for them.

Exit status:
  0  the merges were replayed, whatever their verdicts
  2  the history or the policy could not be read

Examples:
  warrant replay --last 50
  warrant replay --policy stricter.yml
  warrant replay --parent ../.github/warrant.yml
  warrant replay --format html > replay.html`;

function parseLast(value: string): number {
  if (/^[1-9]\d{0,8}$/.test(value)) return Number(value);
  throw new InvalidArgumentError('Give a whole number from 1 up.');
}

async function policyFile(
  { root, store, tip }: { root: string; store: ObjectStore; tip: string },
  given?: string,
): Promise<{ file: StoredFile | null; source: string }> {
  if (given !== undefined) return { file: givenFile(process.cwd(), given, 'policy'), source: given };
  const edited = workingPolicyFile(root);
  if (edited) return { file: edited, source: `${POLICY_PATH} in the working tree` };
  const file = await policyFileAt(gitReader(store), tip);
  return { file, source: file ? `${POLICY_PATH} on the base` : 'the default policy' };
}

async function clientFor(repository: Repository, { repo, offline }: ReplayOptions): Promise<GitHub | null> {
  if (offline || (repo === undefined && !findToken())) return null;
  const client = clientIfPossible({ remote: await readRemote(repository) }, repo);
  if (typeof client !== 'string') return client;
  warn(`Commit messages stand in for the descriptions, since ${client}.`);
  return null;
}

async function run(options: ReplayOptions): Promise<void> {
  const { base, last, policy, parent, format } = options;
  const repository = await openRepository(process.cwd());
  const store = openObjectStore(repository.root);
  try {
    const tip = await resolveBase(store, base);
    const { file, source } = await policyFile({ root: repository.root, store, tip }, policy);
    const parents = localParents(repository, options);
    const { layers } = await loadChosen(file, parents, parent);
    const below = layers.flatMap((layer) => (layer.parent ? layer.path : [])).reverse();
    const chosen = { ...withEachPreset(layers), parents, policySource: [source, ...below].join(' over ') };
    const onProgress = progressBar(process.stderr);
    const github = await clientFor(repository, options);
    const bases = await basesForRules(repository, chosen.policy, [base ?? (await usualBase(store))?.ref ?? tip]);
    const result = await replay({ repository, store, tip, bases, last, github, ...chosen, onProgress });
    print(FORMATS[format](format === 'json' ? result : withoutBannedWords(result, chosen.policy.banned_words)));
  } finally {
    store.close();
  }
}

export function define(command: Command): void {
  command
    .description('Try a policy on past merges, and see what it would have blocked')
    .option('--base <ref>', `the branch whose merges to replay ${DEFAULT_BASE}`)
    .option('--last <n>', 'how many merges', parseLast, DEFAULT_LAST)
    .option('--policy <file>', "the policy to try (default: the working tree's, else the base's)")
    .addOption(parentOption())
    .option('--repo <owner/repo>', "the repository on GitHub (default: the remote's)")
    .option('--offline', 'read no description and no parent from GitHub, even with a token')
    .addOption(formatOption(Object.keys(FORMATS)))
    .addHelpText('after', HELP)
    .action(run);
}
