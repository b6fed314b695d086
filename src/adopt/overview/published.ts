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

import { ACTIONS_APP_ID } from '../setup/settings.ts';
import { digestOfHeadline, type VerdictDigest } from './headline-data.ts';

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
  /** Whether the head shows a result of the gate's name that is not believed. */
  isImitated: boolean;
  /** From the report, or else from the result's one line. */
  digest: VerdictDigest | null;
  /** Why the report was not used. */
  lack: string | null;
}

export interface DefaultBranchRule {
  defaultBranch: string;
  /** The id of the only app whose result counts there. */
  pin: number | null;
}

const ACTIONS = botLogin('github-actions');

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

/** Any writer can publish a status of the gate's name. A status does not say which app's it is, only which account's. */
function isBelieved(node: PublishedNode, author: string, pin: number | null): boolean {
  const { login } = headResult(node);
  if (login === ACTIONS) return pin === null || pin === ACTIONS_APP_ID;
  if (pin === ACTIONS_APP_ID || (login && sameLogin(login, author))) return false;
  if (pin === null) return true;
  return node.__typename === 'CheckRun' ? (node.checkSuite.app?.databaseId ?? pin) === pin : actorOf(node.creator).bot;
}

/** A person's status after the merge, by which they would become the one whose report counts. */
function isAfterthought(node: PublishedNode, { mergedAt }: ActivityPull): boolean {
  return (
    node.__typename === 'StatusContext' && !actorOf(node.creator).bot && mergedAt !== null && node.createdAt > mergedAt
  );
}

function namedResults({ statusCheckRollup, baseRefName: base }: ActivityPull, defaultBranch: string): PublishedNode[] {
  const nodes = statusCheckRollup?.contexts.nodes.filter((node) => node !== null).filter(isNoJob) ?? [];
  const own = base === defaultBranch ? [] : [`${resultNameOn(base)} (unprotected)`, resultNameOn(base)];
  const name = [...own, RESULT_NAMES.all].find((each) => nodes.some((node) => sameName(node.name, each)));
  return name ? nodes.filter((node) => sameName(node.name, name)) : [];
}

/** The newest check run speaks, since only an App can make one. Where a status shares its name, both must pass. */
function resultOf(nodes: PublishedNode[]): HeadResult | null {
  const runs = nodes.filter((node) => node.__typename === 'CheckRun').sort((a, b) => a.databaseId - b.databaseId);
  const results = [...runs.slice(-1), ...nodes.filter((node) => node.__typename === 'StatusContext')].map(headResult);
  return results[0] ? { ...results[0], passes: results.every(({ passes }) => passes) } : null;
}

function dataIn({ body, author, editor, lastEditedAt }: ReportNode, head: string): ReportData | string {
  const editedBy = actorOf(editor).login;
  if (lastEditedAt && !sameLogin(editedBy, actorOf(author).login)) return `${editedBy} edited the report`;
  const [, line = ''] = body.split(/\r?\n/, 2);
  const { start, end } = DATA_MARKER;
  if (!line.startsWith(start)) return 'the report has no data, as in release 0.1.0';
  const read = validated('', parseJson('', line.slice(start.length, -end.length)), validate);
  if (!read.ok) return "this release cannot read the report's data";
  return read.value.data.head === head ? read.value.data : 'the report is about another commit';
}

/** Anybody can post a comment that looks like the report, so it must come from whoever published the result. */
function reportedBy(login: string | null, { comments, headRefOid }: ActivityPull): ReportData | string {
  if (!login) return 'this token may not see which App published the result';
  const report = comments.nodes.find(
    (comment) => comment?.body.startsWith(reportMarker('all')) && sameLogin(actorOf(comment.author).login, login),
  );
  return report ? dataIn(report, headRefOid) : 'there is no report';
}

export function lastWordOn(pull: ActivityPull, { defaultBranch, pin }: DefaultBranchRule): LastWord {
  const named = namedResults(pull, defaultBranch);
  const believed = named.filter(
    (node) => isBelieved(node, actorOf(pull.author).login, pin) && !isAfterthought(node, pull),
  );
  const result = resultOf(believed);
  if (!result) {
    // A later status hides the Action's, and must not hide the waivers in its report.
    const kept = pull.mergedAt && (pin ?? ACTIONS_APP_ID) === ACTIONS_APP_ID && reportedBy(ACTIONS, pull);
    if (kept && typeof kept !== 'string')
      return { result, isImitated: false, digest: { ...kept, countsWaivers: true }, lack: null };
    const [other] = named.map(headResult);
    const lack = other ? `its result is from ${other.login ?? 'an App'}, not from the gate` : 'no result is seen';
    return { result, isImitated: other !== undefined, digest: null, lack };
  }
  const data = reportedBy(result.login, pull);
  return typeof data === 'string'
    ? { result, isImitated: false, digest: digestOfHeadline(result.headline ?? ''), lack: data }
    : { result, isImitated: false, digest: { ...data, countsWaivers: true }, lack: null };
}
