import type { Command } from 'commander';
import type { StoredFile } from '../../core/model/files.ts';
import { POLICY_PATH } from '../../core/model/policy.ts';
import { decodeFile } from '../../core/text/decode.ts';
import { policyAsData, policyAsText } from '../../formats/policy/describe.ts';
import { openObjectStore } from '../../sources/git/objects.ts';
import { openRepository, type Repository } from '../../sources/git/repository.ts';
import { resolveBase } from '../../sources/git/revisions.ts';
import { gitReader } from '../../sources/snapshot/git-reader.ts';
import { givenFile, workingPolicyFile } from '../../sources/snapshot/given-files.ts';
import { localParents } from '../../sources/snapshot/local-parents.ts';
import { policyFileAt } from '../../sources/snapshot/policy-chain.ts';
import { DEFAULT_BASE, formatOption } from './options.ts';
import { print, printJson, warn } from './output.ts';
import { loadChosen, parentOption } from './policy-choice.ts';

interface PolicyOptions {
  base?: string;
  policy?: string;
  parent?: string;
  offline?: boolean;
  format: 'text' | 'json';
}

const HELP = `
It fetches the policy's parents with GITHUB_TOKEN or GH_TOKEN, and keeps a copy for every command that runs offline.

Exit status:
  0  the policy is valid
  2  the policy or one of its parents cannot be used

Examples:
  warrant policy
  warrant policy --policy .github/warrant.yml   with your uncommitted edits
  warrant policy --parent next.yml --format json`;

function textOf(file: StoredFile | null): string | undefined {
  const text = file && decodeFile(file);
  return text?.ok ? text.value : undefined;
}

async function fileOnBase(repository: Repository, base?: string): Promise<StoredFile | null> {
  const store = openObjectStore(repository.root);
  try {
    const file = await policyFileAt(gitReader(store), await resolveBase(store, base));
    if (textOf(file) !== textOf(workingPolicyFile(repository.root)))
      warn(`This is the base's policy. The working tree's differs; to see that, add \`--policy ${POLICY_PATH}\`.`);
    return file;
  } finally {
    store.close();
  }
}

async function show(options: PolicyOptions): Promise<void> {
  const { base, policy: given, parent, format } = options;
  const repository = await openRepository(process.cwd());
  const file = given === undefined ? await fileOnBase(repository, base) : givenFile(process.cwd(), given, 'policy');
  const { value: policy } = await loadChosen(file, localParents(repository, options), parent);
  if (format === 'json') printJson(policyAsData(policy));
  else print(policyAsText(policy, file && (given ?? `${POLICY_PATH} on the base`)));
}

export function define(command: Command): void {
  command
    .description('Print the policy in force, with its parents, and where each value came from')
    .option('--base <ref>', `the branch whose policy applies ${DEFAULT_BASE}`)
    .option('--policy <file>', "try this policy in place of the base's")
    .addOption(parentOption())
    .option('--offline', 'use the parents that were last fetched, even with a token')
    .addOption(formatOption())
    .addHelpText('after', HELP)
    .action(show);
}
