// The scheduled workflow is made from the gate's, so that both run the same Action in the same way.
import { isMap, isNode, isScalar, type Scalar, type YAMLMap } from 'yaml';
import { OWN_WORKFLOWS } from '../../core/model/own-files.ts';
import { originOf, type Policy } from '../../core/model/policy.ts';
import { SCHEDULE_WORKFLOW } from '../../generated/setup-files.ts';
import { isNamedAfterWarrant } from '../../sources/github/own-checks.ts';
import { saved } from './workflow-file.ts';
import type { GateJob } from './workflows.ts';
import { openYaml, printYaml } from './yaml-edit.ts';

export const SCHEDULE_PATH = OWN_WORKFLOWS.schedule;
export const HOURLY = '17 * * * *';

/** Time alone changes a verdict only when a delay ends. A team that uses delays says how long they are. */
export function hasDelay(policy: Policy): boolean {
  return policy.delay_hours > 0 && originOf(policy, ['delay_hours']) !== undefined;
}

export interface ScheduleRequest {
  gate: GateJob;
  gateText: string;
  policy: Policy;
  /** What the team changed in the gate's workflow, and so takes along. */
  keeps: { times: boolean; condition: boolean };
}

export function scheduleText({ gate, gateText, policy, keeps }: ScheduleRequest): string {
  const [document, source] = [openYaml(saved(SCHEDULE_WORKFLOW)), openYaml(gateText)];
  // A run knows the gate's jobs from CI by their workflow's name: Warrant's, or the same as its own.
  if (!isNamedAfterWarrant(gate.workflow.name)) document.set('name', gate.workflow.name);
  const cron = document.getIn(['on', 'schedule', 0, 'cron'], true) as Scalar;
  if (keeps.times) document.setIn(['on', 'schedule'], source.getIn(['on', 'schedule'], true));
  else if (hasDelay(policy)) Object.assign(cron, { value: HOURLY, comment: ' hourly, since the policy has a delay' });
  const job = source.getIn(['jobs', gate.job.id]) as YAMLMap;
  if (!keeps.condition) {
    if (String(job.items[0]?.key) === 'if') job.commentBefore = undefined;
    job.delete('if');
  }
  const root = document.contents as YAMLMap;
  root.delete('permissions');
  root.delete('jobs');
  for (const pair of (source.contents as YAMLMap).items) {
    if (isScalar(pair.key) && !['name', 'run-name', 'on'].includes(String(pair.key.value))) root.items.push(pair);
  }
  return printYaml(document);
}

/** The gate's workflow without its `schedule` and our comment on that. Every other line stays as it is. */
export function withoutSchedule(gateText: string): string {
  const document = openYaml(gateText);
  const on = document.get('on');
  const { key, value } = (isMap(on) && !on.flow && on.items.find((pair) => String(pair.key) === 'schedule')) || {};
  if (!isNode(key) || !isNode(value) || !key.range || !value.range) {
    document.deleteIn(['on', 'schedule']);
    return printYaml(document);
  }
  const before = gateText.slice(0, gateText.lastIndexOf('\n', key.range[0]) + 1);
  const end = gateText.indexOf('\n', value.range[1] - 1);
  return before.replace(/(?<=\n) *# Ends delays, and catches up .*\n$/, '') + (end < 0 ? '' : gateText.slice(end + 1));
}
