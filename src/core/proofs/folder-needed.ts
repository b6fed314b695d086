import type { Finding } from '../model/gate.ts';
import { planName, type Task } from '../model/task.ts';

/** For a policy that accepts a plan without a folder, and also asks for a record that only a folder can hold. */
export function folderNeeded(task: Task, record: string): Finding {
  return {
    status: 'fail',
    code: 'folder_needed',
    paths: [task.planPath],
    reason: `This mode asks for ${record}, and the ${planName(task)} has no place for one.`,
    next: 'Move the plan into a task folder, or ask a Brain to waive this gate.',
    command: 'warrant new <task>',
  };
}
