import type { Refusal } from '../model/authority.ts';
import { allNames } from '../model/files.ts';
import { type CommandEvent, toTime } from '../model/pull.ts';
import type { PullSnapshot } from '../model/snapshot.ts';
import type { WaiverSummary } from '../model/verdict.ts';
import { bind, type Difference, lapse, plansDiffer } from './binding.ts';
import type { History } from './history.ts';
import { editsAfter, withEdits } from './text-binding.ts';

/** A changed plan or a newly touched file. The approval and the evidence may be written at any time. */
function changesSinceWaiver({ tasks, files }: PullSnapshot): Difference {
  const writtenLater = tasks.flatMap(({ task }) => [task.approval.path, task.evidence.path]);
  return (earlier) => {
    const known = new Set([...earlier.paths, ...writtenLater]);
    return [...plansDiffer(tasks)(earlier), ...allNames(files).filter((path) => !known.has(path))];
  };
}

/** null while a waiver, an override or an emergency is in force. */
export function waiverRefusal(history: History, event: CommandEvent): Refusal | null {
  const refusal = history.permits(event) ?? history.takenBack(event);
  if (refusal || event.command.name === 'emergency') return refusal;
  const binding = bind(history.snapshot, event);
  if ('code' in binding) return binding;
  const { snapshot } = history;
  return withEdits(lapse(snapshot, binding, changesSinceWaiver(snapshot)), editsAfter(snapshot, event), binding);
}

export function waiverSummary({ command, actor, at }: CommandEvent): WaiverSummary[] {
  const given = { by: actor.login, at: toTime(at) };
  if (command.name === 'waive') return [{ kind: 'waive', target: command.gate, ...given, reason: command.reason }];
  if (command.name === 'mode') return [{ kind: 'mode', target: command.mode, ...given, reason: command.reason }];
  return command.name === 'emergency' ? [{ kind: 'emergency', target: null, ...given, reason: command.reason }] : [];
}
