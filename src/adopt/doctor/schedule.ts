import type { Policy } from '../../core/model/policy.ts';
import { asText, listOf, unique } from '../../core/text/words.ts';
import { HOURLY, hasDelay, SCHEDULE_PATH } from '../setup/schedule-file.ts';
import type { GateJob, Workflow } from '../setup/workflows.ts';
import { type DoctorFinding, note } from './finding.ts';

const EXAMPLE = "Warrant's examples/warrant-schedule.yml";

function placeOfSchedule({ path, lineOf }: Workflow): { path: string; line: number } {
  return { path, line: lineOf(['on', 'schedule']) };
}

function inGate({ workflow }: GateJob): DoctorFinding[] {
  if (!workflow.on.schedule) return [];
  const cause =
    "The gate's workflow has a `schedule`. After 60 days without activity in a public repository, GitHub disables such a workflow with all its triggers.";
  const fix = `Move it to a workflow of its own, like ${EXAMPLE}. \`warrant upgrade\` does so where the gate is the only job.`;
  return [note('schedule_in_gate', { ...placeOfSchedule(workflow), cause, fix })];
}

/** Each entry names one hour, and no two differ. */
function runsAtMostDaily({ crons }: Workflow): boolean {
  const hours = unique(crons.map((cron) => cron.trim().split(/\s+/)[1] ?? ''));
  return hours.length <= 1 && hours.every((hour) => /^\d+$/.test(hour));
}

function tooRare(gate: GateJob, scheduled: GateJob | null, policy: Policy | null): DoctorFinding[] {
  const timed = [scheduled?.workflow, gate.workflow].flatMap((workflow) => (workflow?.on.schedule ? workflow : []));
  const [first] = timed;
  if (!first) {
    const cause = 'No workflow runs Warrant on a `schedule`, so a delay never runs out by itself.';
    const fix = `Save ${EXAMPLE} as ${SCHEDULE_PATH}, with the steps of this workflow.`;
    return [note('missing_trigger', { path: gate.workflow.path, cause, fix })];
  }
  if (!policy || !hasDelay(policy) || !timed.every(runsAtMostDaily)) return [];
  const cause = 'The policy sets `delay_hours`, but Warrant runs at most daily, so a delay can end a day late or more.';
  return [note('schedule_too_rare', { ...placeOfSchedule(first), cause, fix: `Set \`cron: "${HOURLY}"\`.` })];
}

/** Two runs that judge differently would overwrite each other's result. */
function unlikeGate(gate: GateJob, scheduled: GateJob | null): DoctorFinding[] {
  if (!scheduled) return [];
  const settingsOf = ({ uses, inputs }: GateJob): Record<string, unknown> => ({ uses, ...inputs, 'fail-job': null });
  const [wanted, found] = [settingsOf(gate), settingsOf(scheduled)];
  const differing = Object.keys({ ...wanted, ...found }).filter((key) => asText(wanted[key]) !== asText(found[key]));
  if (differing.length === 0) return [];
  const { path, lineOf } = scheduled.workflow;
  const names = listOf(differing.map((key) => `\`${key}\``));
  const cause = `The scheduled job differs from the gate's in ${names}, so the two can give different results.`;
  const fix = `Copy the step from ${gate.workflow.path}.`;
  return [note('schedule_differs', { path, line: lineOf(['jobs', scheduled.job.id]), cause, fix })];
}

/** `policy` is null where it cannot be read. Beside the App, which keeps time itself, no schedule is needed. */
export function scheduleFindings(gate: GateJob, scheduled: GateJob | null, policy: Policy | null): DoctorFinding[] {
  return [...inGate(gate), ...(gate.filesOnly ? [] : tooRare(gate, scheduled, policy)), ...unlikeGate(gate, scheduled)];
}
