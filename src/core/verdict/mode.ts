import { exemption } from '../approvals/exemption.ts';
import { SEVERITY_FLOORS } from '../model/contract.ts';
import { namesOf } from '../model/files.ts';
import { highestMode, MODES, type Mode } from '../model/mode.ts';
import { changedPaths, type Snapshot } from '../model/snapshot.ts';
import { storedValue, type Task } from '../model/task.ts';
import type { Verdict } from '../model/verdict.ts';
import { pathMatcher } from '../text/paths.ts';
import { count, listOf } from '../text/words.ts';

/** Something that asks for at least this mode. */
interface Demand {
  mode: Mode;
  reason: string;
}

export interface ComputedMode {
  mode: Mode;
  declared: Mode | null;
  reasons: string[];
  size: Verdict['size'];
}

function sizeOf({ files, policy }: Snapshot): Verdict['size'] {
  const ignored = pathMatcher(policy.size_ignore);
  const sized = files.filter((file) => file.role === 'code' && !namesOf(file).every(ignored));
  return { files: sized.length, lines: sized.reduce((sum, file) => sum + file.added + file.deleted, 0) };
}

function sizeDemand({ policy }: Snapshot, { files, lines }: Verdict['size']): Demand {
  let reason = `${count(files, 'file')} and ${count(lines, 'line')} count towards the size`;
  for (const mode of MODES) {
    const { max_files: maxFiles, max_lines: maxLines } = policy.modes[mode];
    if (maxFiles !== null && files > maxFiles) reason = `${count(files, 'file')} changed; ${mode} allows ${maxFiles}`;
    else if (maxLines !== null && lines > maxLines)
      reason = `${count(lines, 'line')} changed; ${mode} allows ${maxLines}`;
    else return { mode, reason };
  }
  return { mode: 'critical', reason };
}

function floorDemands(snapshot: Snapshot): Demand[] {
  const changed = changedPaths(snapshot);
  return snapshot.policy.floors.flatMap(({ paths, mode }) => {
    const touched = changed.filter(pathMatcher(paths, 'ban'));
    return touched.length > 0 ? [{ mode, reason: `a change to ${listOf(touched)} is at least ${mode}` }] : [];
  });
}

function severityDemands(task: Task | null, where: string): Demand[] {
  const severity = task && storedValue(task.contract)?.severity.value;
  if (!severity) return [];
  return [{ mode: SEVERITY_FLOORS[severity], reason: `the contract of ${task.id} has severity ${severity}${where}` }];
}

/** The base's declaration counts too, so that a change cannot lower the bar that it is itself held to. */
function taskDemands({ tasks }: Snapshot): Demand[] {
  return tasks.flatMap(({ task, onBase }) => {
    const [now, before] = [task.declaredMode, onBase?.declaredMode];
    const severities = [...severityDemands(task, ''), ...severityDemands(onBase, ' on the base')];
    return [
      ...severities.filter((demand, index) => index === 0 || demand.mode !== severities[0]?.mode),
      ...(now ? [{ mode: now, reason: `${task.id} declares ${now}` }] : []),
      ...(before && before !== now ? [{ mode: before, reason: `${task.id} declares ${before} on the base` }] : []),
    ];
  });
}

/** The highest of the declared mode, the contract's severity, the size mode and the floors, before any Brain's override. */
export function computeMode(snapshot: Snapshot): ComputedMode {
  const size = sizeOf(snapshot);
  const exempt = exemption(snapshot);
  const ofFiles: Demand[] = exempt?.holds
    ? [{ mode: 'ultra_light', reason: exempt.reason }]
    : [sizeDemand(snapshot, size), ...floorDemands(snapshot)];
  const demands = [...taskDemands(snapshot), ...ofFiles];
  const mode = highestMode(demands.map((demand) => demand.mode));
  const declarations = snapshot.tasks.flatMap(({ task }) => task.declaredMode ?? []);
  const reasons = demands.filter((demand) => demand.mode === mode).map((demand) => demand.reason);
  if (exempt && !exempt.holds) reasons.push(exempt.reason);
  return { mode, declared: declarations.length > 0 ? highestMode(declarations) : null, reasons, size };
}
