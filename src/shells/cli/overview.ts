import { type Command, InvalidArgumentError } from 'commander';
import { overviewPage } from '../../adopt/overview/html.ts';
import type { Overview } from '../../adopt/overview/model.ts';
import { overview } from '../../adopt/overview/overview.ts';
import { overviewText } from '../../adopt/overview/text.ts';
import { gaps } from '../../adopt/overview/wording.ts';
import { progressBar } from '../../adopt/replay/progress.ts';
import { withoutAt } from '../../core/model/login.ts';
import { count } from '../../core/text/words.ts';
import { polishJson } from '../../report/formats/json.ts';
import { connect } from '../../sources/github/connect.ts';
import { formatOption } from './options.ts';
import { print, warn } from './output.ts';

const FORMATS = {
  text: overviewText,
  json: (result: Overview): string => polishJson({ json: JSON.stringify(result, null, 2) }, {}).text,
  html: overviewPage,
};

const [DEFAULT_DAYS, MOST_DAYS] = [30, 366];
const INCOMPLETE = 1;
// GitHub's limits are hourly.
const LONGEST_WAIT_SECONDS = 3700;

const HELP = `
It needs GITHUB_TOKEN or GH_TOKEN, and no checkout. It reads what the gate has published, and changes nothing.

Exit status:
  0  every repository was read
  1  some could not be read, or not in full; the overview names them
  2  the repositories could not be listed

Examples:
  warrant overview acme
  warrant overview acme --days 90 --format html > overview.html`;

function parseOwner(typed: string): string {
  const [, owner] = /^(?:https?:\/\/[^/]+\/)?(\w[\w-]*)\/?$/.exec(withoutAt(typed.trim())) ?? [];
  if (owner) return owner;
  throw new InvalidArgumentError('Give the name of an organisation or a user, without a repository.');
}

function parseDays(value: string): number {
  if (/^[1-9]\d*$/.test(value) && Number(value) <= MOST_DAYS) return Number(value);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MOST_DAYS}.`);
}

async function run(owner: string, { days, format }: { days: number; format: keyof typeof FORMATS }): Promise<void> {
  const draw = progressBar(process.stderr, 'Reading repositories');
  let announcedUntil = 0;
  const onWait = (seconds: number): void => {
    // Several requests meet one limit.
    if (Date.now() < announcedUntil) return;
    announcedUntil = Date.now() + seconds * 1000;
    draw(0, 0);
    const wait = seconds < 120 ? count(seconds, 'second') : `${Math.ceil(seconds / 60)} minutes`;
    warn(`GitHub's rate limit is used up. Waiting ${wait}, then going on.`);
  };
  const github = connect(owner, process.env, { longestWaitSeconds: LONGEST_WAIT_SECONDS, onWait });
  const result = await overview({ github, days, onProgress: draw });
  print(FORMATS[format](result));
  if (result.complete) return;
  // Whoever sends the output to a file must hear of it too.
  if (format !== 'text' || !process.stdout.isTTY) for (const gap of gaps(result)) warn(gap);
  process.exitCode = INCOMPLETE;
}

export function define(command: Command): void {
  command
    .description("Show where an owner's repositories enforce the gate, who is waited for, and what was waived")
    .argument('<owner>', 'an organisation or a user', parseOwner)
    .option('--days <n>', 'how many days of merges to cover', parseDays, DEFAULT_DAYS)
    .addOption(formatOption(Object.keys(FORMATS)))
    .addHelpText('after', HELP)
    .action(run);
}
