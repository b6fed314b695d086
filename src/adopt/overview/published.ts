// What the gate last said about a pull request's head: its result, and the data in its report.
import { botLogin, sameLogin } from '../../core/model/login.ts';
import { RESULT_NAMES, resultNameOn } from '../../core/model/pull.ts';
import { validated } from '../../core/text/data-file.ts';
import { parseJson } from '../../core/text/json.ts';
import { sameName } from '../../core/text/words.ts';
import type { ReportData } from '../../generated/report-data.ts';
import { validate } from '../../generated/report-data.validate.js';
import type { ActivityPull, PublishedNode, ReportNode } from '../../sources/github/activity.ts';
import { DATA_MARKER, reportMarker } from '../../sources/github/markers.ts';
import { actorOf } from '../../sources/github/pull-state.ts';

export interface HeadResult {
  passes: boolean;
  headline: string | null;
  at: string | null;
  publisher: 'action' | 'app';
  /** null for an App that the token may not see. */
  login: string | null;
}

export interface LastWord {
  result: HeadResult | null;
  data: (ReportData & { at: string }) | null;
  /** Why there is no data. */
  lack: string | null;
}

function headResult(node: PublishedNode): HeadResult {
  const { headline } = node;
  if (node.__typename === 'StatusContext') {
    const { login } = actorOf(node.creator);
    return { passes: node.state === 'SUCCESS', headline, at: node.createdAt, publisher: 'action', login };
  }
  const { app } = node.checkSuite;
  const login = app && botLogin(app.slug);
  return { passes: node.conclusion === 'SUCCESS', headline, at: node.startedAt, publisher: 'app', login };
}

/** A workflow's job may be called `warrant` too. */
function isNoJob(node: PublishedNode): boolean {
  return node.__typename !== 'CheckRun' || node.checkSuite.app?.slug !== 'github-actions';
}

/** Of check runs with one name the newest counts, and where a status shares the name, both must pass. */
function resultOn({ statusCheckRollup, baseRefName: base }: ActivityPull, defaultBranch: string): HeadResult | null {
  const nodes = statusCheckRollup?.contexts.nodes.filter((node) => node !== null).filter(isNoJob) ?? [];
  const own = base === defaultBranch ? [] : [`${resultNameOn(base)} (unprotected)`, resultNameOn(base)];
  const name = [...own, RESULT_NAMES.all].find((each) => nodes.some((node) => sameName(node.name, each)));
  const named = name ? nodes.filter((node) => sameName(node.name, name)) : [];
  const runs = named.filter((node) => node.__typename === 'CheckRun').sort((a, b) => a.databaseId - b.databaseId);
  const results = [...runs.slice(-1), ...named.filter((node) => node.__typename === 'StatusContext')].map(headResult);
  return results.find(({ passes }) => !passes) ?? results[0] ?? null;
}

function dataIn({ body, author, editor, lastEditedAt }: ReportNode, head: string): ReportData | string {
  const editedBy = actorOf(editor).login;
  if (lastEditedAt && !sameLogin(editedBy, actorOf(author).login)) return `${editedBy} edited the report`;
  const [, line = ''] = body.split(/\r?\n/, 2);
  const { start, end } = DATA_MARKER;
  if (!line.startsWith(start)) return 'the report is an error, or from an earlier release';
  const read = validated('', parseJson('', line.slice(start.length, -end.length)), validate);
  if (!read.ok) return "this release cannot read the report's data";
  return read.value.data.head === head ? read.value.data : 'the report is about another commit';
}

/** Anybody can post a comment that looks like the report, so it must come from whoever published the result. */
export function lastWordOn(pull: ActivityPull, defaultBranch: string): LastWord {
  const result = resultOn(pull, defaultBranch);
  const report = pull.comments.nodes.find((comment) => {
    if (!comment?.body.startsWith(reportMarker('all'))) return false;
    const { login, bot } = actorOf(comment.author);
    return result?.login ? sameLogin(login, result.login) : bot;
  });
  if (!report) return { result, data: null, lack: 'there is no report' };
  const data = dataIn(report, pull.headRefOid);
  return typeof data === 'string'
    ? { result, data: null, lack: data }
    : { result, data: { ...data, at: report.updatedAt }, lack: null };
}
