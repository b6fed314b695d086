// What must be true once a load run has settled.
import { type Bot, evaluate, resultOf } from '../../src/bot/evaluation.ts';
import { publishCheckRun } from '../../src/bot/publishers.ts';
import { withReportData } from '../../src/bot/report-data.ts';
import { createClient } from '../../src/sources/github/client.ts';
import { reportMarker } from '../../src/sources/github/markers.ts';
import type { Transport } from '../../src/sources/github/transport.ts';
import type { Sandbox } from '../../test/sandbox/index.ts';
import type { People } from './people.ts';

/** Reads as the App, but shares no cache, queue or connection with it. */
function freshBot({ url, repository }: Sandbox): Bot {
  const transport: Transport = async ({ method, url: path, body }) => {
    const headers = { authorization: 'token warrant' };
    const reply = await fetch(new URL(path, url), { method, headers, body: JSON.stringify(body) });
    return { status: reply.status, headers: Object.fromEntries(reply.headers), data: await reply.json() };
  };
  const github = createClient({ repository, apiUrl: url, transport });
  return { github, gates: 'all', publish: publishCheckRun, comment: false, overlapping: false };
}

async function faultsOf(github: Sandbox, number: number): Promise<string[]> {
  const evaluation = await evaluate(freshBot(github), number);
  if (evaluation.kind !== 'judged') return [`#${number} could not be evaluated afresh`];
  const { state, markdown } = resultOf(evaluation);
  const report = withReportData(markdown, evaluation.verdict, evaluation.snapshot.policy.banned_words);
  const shown = github.result(number);
  const marker = reportMarker('all');
  const reports = github.comments(number).filter(({ body }) => body.startsWith(marker));
  return [
    shown?.state !== state && `#${number} shows ${shown?.state}, and a fresh evaluation gives ${state}`,
    shown?.summary !== markdown && `#${number} has an outdated check run:\n${shown?.summary}\nand not:\n${markdown}`,
    reports.length !== 1 && `#${number} has ${reports.length} reports`,
    reports[0]?.body !== `${marker}\n${report}` && `#${number} has an outdated report`,
  ].filter((fault) => fault !== false);
}

export async function audit(github: Sandbox, { pulls, warrantedFrom }: People): Promise<string[]> {
  const faults = github.published.flatMap(({ name, state, sha }, index) =>
    name === 'warrant' && state === 'success' && index < (warrantedFrom.get(sha) ?? Infinity)
      ? [`${sha} passed without its warrant`]
      : [],
  );
  for (const { number } of pulls) faults.push(...(await faultsOf(github, number)));
  return faults;
}
