import { exemption } from '../approvals/exemption.ts';
import { pathsOnFloor } from '../approvals/floors.ts';
import { firedRules } from '../approvals/rules.ts';
import { SEVERITY_FLOORS } from '../model/contract.ts';
import { highestMode, isAbove, MODES, type Mode } from '../model/mode.ts';
import { originOf, type RoutineKind } from '../model/policy.ts';
import type { Snapshot, TaskInChange, Weight } from '../model/snapshot.ts';
import { hasFolder, planName, storedValue, type Task } from '../model/task.ts';
import type { Verdict } from '../model/verdict.ts';
import { count, listOf, unique } from '../text/words.ts';
import { modeOfSize, sizeOf } from './size.ts';

/** Something that asks for at least this mode. */
interface Demand {
  mode: Mode;
  reason: string;
}

export interface ComputedMode extends Pick<Verdict, 'size' | 'size_details'> {
  mode: Mode;
  declared: Mode | null;
  reasons: string[];
}

const ROUTINE_NAMES: Record<RoutineKind, string> = {
  revert: 'an exact revert of a commit on the base',
  release: 'a release that changes only versions and the changelog',
  action_versions: 'a change to nothing but the versions of actions',
};

const WEIGHT_NAMES: Record<Weight['why'], string> = {
  uncounted: 'as read from its content',
  long_lines: 'for its long lines',
  submodule: 'as a submodule',
  moved_in: 'since it had no size under its old name',
  unread: 'by its bytes',
};

/** Names the heaviest file whose lines the diff does not show, since nobody could else follow the sum. */
function weightNote({ files }: Snapshot): string {
  const weighed = files.flatMap(({ path, weight }) =>
    weight ? { path, why: weight.why, lines: weight.added + weight.deleted } : [],
  );
  const [first] = weighed.sort((a, b) => b.lines - a.lines || (a.path < b.path ? -1 : 1));
  return first?.lines ? ` (${first.path} counts for ${count(first.lines, 'line')}, ${WEIGHT_NAMES[first.why]})` : '';
}

function sizeDemand(snapshot: Snapshot, size: Verdict['size']): Demand {
  const { files, lines } = size;
  const mode = modeOfSize(snapshot.policy, size);
  const below = MODES[MODES.indexOf(mode) - 1];
  if (!below) return { mode, reason: `${count(files, 'file')} and ${count(lines, 'line')} count towards the size` };
  const { max_files: maxFiles, max_lines: maxLines } = snapshot.policy.modes[below];
  if (maxFiles !== null && files > maxFiles)
    return { mode, reason: `${count(files, 'file')} changed; ${below} allows ${maxFiles}` };
  return { mode, reason: `${count(lines, 'line')} changed; ${below} allows ${maxLines}${weightNote(snapshot)}` };
}

/** A routine change is at most `light`, unless a floor that the policy itself sets says more. */
function fileDemands(snapshot: Snapshot, size: Verdict['size']): Demand[] {
  const { policy, routine } = snapshot;
  const capped = (demand: Demand): Demand =>
    routine && isAbove(demand.mode, 'light')
      ? { mode: 'light', reason: `${ROUTINE_NAMES[routine]} is at most light` }
      : demand;
  const floors = policy.floors.flatMap(({ paths, mode }, index) => {
    const touched = pathsOnFloor(snapshot, paths);
    if (touched.length === 0) return [];
    const demand = { mode, reason: `a change to ${listOf(touched)} is at least ${mode}` };
    return originOf(policy, ['floors', index]) ? demand : capped(demand);
  });
  return [capped(sizeDemand(snapshot, size)), ...floors];
}

/** No exemption or routine kind lowers these. */
function ruleDemands(snapshot: Snapshot): Demand[] {
  return firedRules(snapshot).flatMap(({ name, then: { mode } }) =>
    mode ? { mode, reason: `the rule \`${name}\` asks for at least ${mode}` } : [],
  );
}

function severityDemands(task: Task | null, where: string): Demand[] {
  const severity = task && storedValue(task.contract)?.severity.value;
  if (!severity) return [];
  return [{ mode: SEVERITY_FLOORS[severity], reason: `the contract of ${task.id} has severity ${severity}${where}` }];
}

/** The base's declaration counts too, so that a change cannot lower the bar that it is itself held to. */
function taskDemands(tasks: TaskInChange[]): Demand[] {
  return tasks.flatMap(({ task, onBase }) => {
    const [now, before] = [task.declaredMode, onBase?.declaredMode];
    const severities = [...severityDemands(task, ''), ...severityDemands(onBase, ' on the base')];
    return [
      ...severities.filter((demand, index) => index === 0 || demand.mode !== severities[0]?.mode),
      ...(now ? [{ mode: now, reason: `${hasFolder(task) ? task.id : `the ${planName(task)}`} declares ${now}` }] : []),
      ...(before && before !== now ? [{ mode: before, reason: `${task.id} declares ${before} on the base` }] : []),
    ];
  });
}

/** The highest of the declared mode, the contract's severity, the size mode, the floors and the rules, before any Brain's override. */
export function computeMode(snapshot: Snapshot): ComputedMode {
  const sizes = sizeOf(snapshot);
  const exempt = exemption(snapshot);
  const ofFiles: Demand[] = exempt?.holds
    ? [{ mode: 'ultra_light', reason: exempt.reason }]
    : fileDemands(snapshot, sizes.size);
  const tasks = snapshot.tasks.filter(({ planOnly }) => !planOnly);
  const demands = [...taskDemands(tasks), ...ofFiles, ...ruleDemands(snapshot)];
  const mode = highestMode(demands.map((demand) => demand.mode));
  const declarations = tasks.flatMap(({ task }) => task.declaredMode ?? []);
  const reasons = unique(demands.filter((demand) => demand.mode === mode).map((demand) => demand.reason));
  if (exempt && !exempt.holds) reasons.push(exempt.reason);
  return { mode, declared: declarations.length > 0 ? highestMode(declarations) : null, reasons, ...sizes };
}
