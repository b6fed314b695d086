import { type Command, InvalidArgumentError } from 'commander';
import { commandsIn } from '../../core/approvals/commands.ts';
import { COMMIT_ID } from '../../core/model/files.ts';
import { WarrantError } from '../../core/model/problem.ts';
import { toSeconds } from '../../core/model/pull.ts';
import { printable } from '../../core/text/printable.ts';
import { connect, findToken, parsePullReference } from '../../sources/github/connect.ts';
import { InconsistentReply, isTransient } from '../../sources/github/errors.ts';
import { commandMessage, writeComment } from '../../trust/signing/command-format.ts';
import { signMessage } from '../../trust/signing/ssh-keygen.ts';
import { print, warn } from './output.ts';

interface SignOptions {
  pr: string;
  key: string;
  head?: string;
  post?: boolean;
}

interface SignedHead {
  head: string;
  at: number;
}

const HELP = `
It prints a comment for you to post on the pull request, from the account that the policy's \`signers\` gives the key.
The head and the time come from GitHub, with GITHUB_TOKEN. With --head it also works offline, by this computer's clock.

Examples:
  warrant sign approve --pr 'acme/demo#12' --key ~/.ssh/id_ed25519_sk --post
  warrant sign "/warrant waive scope The rename is mechanical" --pr 'acme/demo#12' --key ~/.ssh/id_ed25519.pub
  warrant sign approve --pr 'acme/demo#12' --key ~/.ssh/id_ed25519 --head "$(git rev-parse HEAD)"`;

function fullCommitId(typed: string): string {
  const id = typed.trim().toLowerCase();
  if (!COMMIT_ID.test(id)) throw new InvalidArgumentError("Give the commit's full id, as `git rev-parse` prints it.");
  return id;
}

function commandLine(typed: string): string {
  const text = typed.trim();
  if (/[\p{Cc}\u2028\u2029]/u.test(text))
    throw new WarrantError({ cause: 'A signature covers one command, on one line.', fix: 'Sign each by itself.' });
  const words = text.replace(/^\/?warrant(?:\s+|$)/i, '').replace(/^\//, '');
  const line = `/warrant ${words}`;
  const [command] = words ? commandsIn(line) : [];
  if (command && command.name !== 'mistyped') return line;
  throw new WarrantError({ cause: 'That is not a command to sign.', fix: command?.advice ?? 'Try `approve`.' });
}

async function liveMoment(repository: string, number: number): Promise<SignedHead> {
  const github = connect(repository);
  const { data } = await github.get<{ state?: string; head?: { sha?: string } }>(`~/pulls/${number}`);
  const head = data.head?.sha ?? '';
  if (!COMMIT_ID.test(head)) throw new InconsistentReply('the pull request has no head');
  if (data.state === 'open') return { head, at: toSeconds(github.now()) };
  throw new WarrantError({ cause: `${repository}#${number} is closed.`, fix: 'Reopen it, then sign.' });
}

async function momentToSign(repository: string, number: number, { head, post }: SignOptions): Promise<SignedHead> {
  if (head === undefined) return liveMoment(repository, number);
  const unreachable = (error: unknown): null => {
    if (post || !isTransient(error)) throw error;
    return null;
  };
  const live = post || findToken() ? await liveMoment(repository, number).catch(unreachable) : null;
  if (!live) {
    warn("The time is this computer's, not GitHub's. A signature dated after its comment does not count.");
    return { head, at: toSeconds(new Date().toISOString()) };
  }
  if (live.head !== head) {
    const cause = `The head of ${repository}#${number} is ${live.head}, so a signature for ${head} will not count.`;
    if (post) throw new WarrantError({ cause, fix: 'Read what changed, then sign the new head.' });
    warn(cause);
  }
  return { head, at: live.at };
}

async function sign(typed: string, options: SignOptions): Promise<void> {
  const command = commandLine(typed);
  const { repository, number } = parsePullReference(options.pr);
  const fields = { repository, pull: number, command, ...(await momentToSign(repository, number, options)) };
  process.stderr.write(`${printable(`Signing "${command}" on ${repository}#${number} at the head ${fields.head}`)}\n`);
  const body = writeComment({ ...fields, signature: await signMessage(commandMessage(fields), options.key) });
  // Printed first, so that a failed post does not cost a second signature.
  print(body);
  if (!options.post) return;
  const posted = await connect(repository).postOnce<{ html_url: string }>(`~/issues/${number}/comments`, { body });
  process.stderr.write(`${printable(`Posted ${posted.html_url}`)}\n`);
}

export function define(command: Command): void {
  command
    .description('Sign a command for a pull request with an SSH key')
    .argument('<command>', 'such as "approve", with or without the leading /warrant')
    .requiredOption('--pr <OWNER/REPO#N>', 'the pull request')
    .requiredOption('--key <file>', 'a private SSH key, or the public half of one in your agent')
    .option('--head <sha>', "the commit that you have read (default: the pull request's head now)", fullCommitId)
    .option('--post', 'also post the comment, with GITHUB_TOKEN')
    .addHelpText('after', HELP)
    .action(sign);
}
