import { type Command, Option } from 'commander';
import { WarrantError } from '../../core/model/problem.ts';
import type { Snapshot } from '../../core/model/snapshot.ts';
import { judge } from '../../core/verdict/judge.ts';
import { reportVerdict } from '../../report/pipeline/verdict.ts';
import { localSnapshot } from '../../sources/snapshot/local.ts';
import { DEFAULT_BASE, formatOption } from './options.ts';
import { OBSTRUCTED, print, usesColour, warn } from './output.ts';

interface CheckOptions {
  base?: string;
  head?: string;
  task?: string[];
  policy?: string;
  description?: string;
  pr?: string;
  format: 'text' | 'markdown' | 'html' | 'json';
  strict?: boolean;
  seal?: string;
  key?: string;
}

const HELP = `
Exit status:
  0  clear, or waiting for somebody other than the author
  1  obstructed (with --strict, waiting too)
  2  the change could not be evaluated

Examples:
  warrant check                          the working tree, uncommitted files included
  warrant check --base main --head HEAD  what is committed
  warrant check --description pr.md      with the text that the pull request will have
  warrant check --pr 'acme/demo#12'      a pull request, with its approvals and checks
  warrant check --pr 'acme/demo#12' --seal seal.json --key seal.key
  warrant check --format html > report.html`;

/** Once merged, a change's own plan and policy are on the base, and would vouch for it. */
function refuseSeal(cause: string): never {
  throw new WarrantError({
    cause,
    fix: 'Seal a pull request while it is open, or use the seal that the Action or the App made.',
  });
}

async function snapshotFor({ base, head, task, policy, description: file, pr, seal }: CheckOptions): Promise<Snapshot> {
  if (pr !== undefined) {
    const { pullSnapshot } = await import('../../sources/github/named-pull.ts');
    return pullSnapshot(pr, { tasks: task, policyFile: policy, onEnded: seal ? refuseSeal : warn });
  }
  const cwd = process.cwd();
  return (await localSnapshot({ cwd, base, head, tasks: task, policyFile: policy, descriptionFile: file })).snapshot;
}

async function check(options: CheckOptions): Promise<void> {
  const sealing = options.seal !== undefined || options.key !== undefined;
  const writeSeal = sealing ? await (await import('./seal-file.ts')).prepareSeal(options) : null;
  const snapshot = await snapshotFor(sealing ? { head: 'HEAD', ...options } : options);
  const { verdict } = judge(snapshot);
  const display = { colour: usesColour(), width: process.stdout.columns, bannedWords: snapshot.policy.banned_words };
  const { text, result } = reportVerdict(verdict, { format: options.format, ...display });
  const source = options.policy === undefined ? 'base' : 'file';
  writeSeal?.(verdict, result, { evaluated_at: snapshot.now, policy_source: source });
  print(text);
  if (verdict.conclusion === 'obstructed' || (options.strict && verdict.conclusion === 'waiting'))
    process.exitCode = OBSTRUCTED;
}

export function define(command: Command): void {
  command
    .description('Judge a change against its merge base, and say what obstructs it')
    .option('--base <ref>', `the branch to merge into ${DEFAULT_BASE}`)
    .option('--head <ref>', 'the commit to judge (default: the working tree)')
    .option(
      '--task <id>',
      "the change's task, by id, folder or plan file; repeat for several",
      (id: string, ids: string[] = []) => [...ids, id],
    )
    .option('--description <file>', "try this text as the pull request's description (default: the commit messages)")
    .option('--policy <file>', "try this policy in place of the base's")
    .addOption(formatOption(['text', 'markdown', 'html', 'json']))
    .addOption(
      new Option('--pr <OWNER/REPO#N>', 'judge a live pull request, with GITHUB_TOKEN; writes nothing').conflicts([
        'base',
        'head',
        'description',
      ]),
    )
    .option('--strict', 'exit with 1 for waiting too')
    .option('--seal <file>', 'also write the result there, signed, for `warrant audit`')
    .option('--key <file>', 'the Ed25519 private key, in PEM, that signs the seal')
    .addHelpText('after', HELP)
    .action(check);
}
