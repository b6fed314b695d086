import { type ApprovalSummary, gateLabel, type Verdict, type WaiverSummary } from '../../core/model/verdict.ts';
import { printable } from '../../core/text/printable.ts';
import { ruleSentence } from '../../report/verdict/rules.ts';
import type { AuditResult } from './audit.ts';

function finding({ statement: { predicate }, verdict }: AuditResult): string {
  if (predicate.allowed) return 'The change was allowed to merge: the verdict was clear.';
  const lead = 'It does NOT show that the change was allowed to merge:';
  if (verdict.conclusion !== 'clear') {
    const advice = verdict.enforcement === 'advise' ? ', under a policy that only advises' : '';
    return `${lead} the verdict was ${verdict.conclusion}${advice}.`;
  }
  return verdict.gates === 'files'
    ? `${lead} only the files were judged, without approvals and checks.`
    : `${lead} it was judged under a trial policy, not under the base's.`;
}

function facts({ statement: { predicate }, verdict, toolVersion }: AuditResult, keyId: string): string[] {
  const { subject, mode } = verdict;
  const rows = [
    ...(subject.repository ? [['Pull request', `${subject.repository}#${subject.pull_request}`]] : []),
    ['Head', subject.head],
    ['Base', subject.base],
    ['Judged', `${predicate.evaluated_at} by Warrant ${toolVersion}`],
    ['Mode', [mode.effective, ...mode.reasons].join('; ')],
    ['Policy', verdict.policy_hash],
    ['Change', verdict.change_digest],
    ...verdict.tasks.map((task) => ['Plan', `${task.plan_digest} ${task.path}`]),
    ['Key', keyId],
  ];
  return rows.map(([name, value]) => `${name?.padEnd(13)}${value}`);
}

function approvalLine({ by, kind, via, signed, at, head }: ApprovalSummary): string {
  return `${by} approved the ${kind.replace('_', ' ')} by ${signed ? 'signed ' : ''}${via} on ${at}${head ? `, at ${head.slice(0, 12)}` : ''}`;
}

function waiverLine({ by, kind, target, at, reason }: WaiverSummary): string {
  const did = { waive: `waived ${target}`, mode: `set the mode to ${target}`, emergency: 'declared an emergency' };
  return `${by} ${did[kind]} on ${at}: ${reason}`;
}

function witnessLines({ witness }: Verdict): string[] {
  if (!witness) return [];
  const { hash, head, passed, tests, old_tests: old, old_tests_unknown: unknown, coverage, totals } = witness;
  const words = (value: string): string => value.replaceAll('_', ' ');
  const unlisted = totals.tests - tests.length + totals.old_tests - old.length;
  return [
    `The record ${hash} is of ${head.slice(0, 12)}, where the run ${passed ? 'passed' : 'failed'}.`,
    ...tests.map((test) => `${test.head} with the change, ${words(test.without_change)} without it: ${test.name}`),
    ...old.map(({ name, fate }) => `old test, ${words(fate)}: ${name}`),
    ...(unlisted > 0 ? [`${unlisted} more are only in the record.`] : []),
    ...(unknown ? [`Not all old tests could be checked. ${unknown}`] : []),
    ...(coverage ? [`${coverage.ran} of ${coverage.lines} changed lines ran.`] : []),
  ];
}

function gateLines(verdict: Verdict): string[] {
  return verdict.reasoning_path
    .filter(({ status }) => status !== 'not_required')
    .map(({ gate, status, because }) => `${status.padEnd(8)}${gateLabel(gate, verdict)}: ${because}`);
}

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? ['', title, ...lines.map((line) => `  ${line}`)] : [];
}

/** Why the change was allowed, or was not. It is read from the verdict, never from the sealed report's text. */
export function explainSeal(audited: AuditResult, keyId: string): string {
  const { verdict } = audited;
  const conditions = verdict.tasks.flatMap((task) => (task.conditions ? `${task.id}: ${task.conditions}` : []));
  return [
    `The seal is valid. ${finding(audited)}`,
    ...section('What was judged', facts(audited, keyId)),
    ...section(
      'Rules',
      (verdict.rules ?? []).map((rule) => `${rule.name} ${ruleSentence(rule)}`),
    ),
    ...section('Approvals', verdict.approvals.map(approvalLine)),
    ...section('Conditions', conditions),
    ...section('Waivers', verdict.waivers.map(waiverLine)),
    ...section('Witness', witnessLines(verdict)),
    ...section('Gates', gateLines(verdict)),
    ...section(
      'Obstructions',
      verdict.obstructions.map(({ gate, reason }) => `${gate}: ${reason}`),
    ),
  ]
    .map(printable)
    .join('\n');
}
