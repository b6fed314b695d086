import { matchRule } from '../../core/approvals/rule-conditions.ts';
import { SEVERITY_FLOORS } from '../../core/model/contract.ts';
import { highestMode, type Mode } from '../../core/model/mode.ts';
import type { Policy } from '../../core/model/policy.ts';
import { storedValue, type Task } from '../../core/model/task.ts';
import type { Verdict } from '../../core/model/verdict.ts';
import { expandGlob } from '../../core/text/glob.ts';
import { pathMatcher } from '../../core/text/paths.ts';

/**
 * The least mode that the gate will use once the planned files have changed. Before any code is written, the verdict
 * alone knows nothing of their floors and rules.
 */
export function expectedMode(task: Task, policy: Policy, verdict?: Verdict): Mode {
  const planned = (task.scope?.allow ?? []).flatMap(({ pattern }) => expandGlob(pattern));
  const floors = policy.floors.filter(({ paths }) => planned.some(pathMatcher(paths, 'ban')));
  const facts = { agent: 'an agent reads this', paths: planned };
  const rules = policy.rules.filter((rule) => matchRule(rule, facts)?.unknown.length === 0);
  const severity = storedValue(task.contract)?.severity.value;
  return highestMode([
    severity ? SEVERITY_FLOORS[severity] : 'ultra_light',
    task.declaredMode ?? 'ultra_light',
    verdict?.mode.effective ?? 'ultra_light',
    ...floors.map(({ mode }) => mode),
    ...rules.flatMap(({ then }) => then.mode ?? []),
  ]);
}
