import type { Criterion } from '../../src/core/model/task.ts';

export function criterion(id: string, more: Partial<Criterion> = {}): Criterion {
  return { id, text: 'it holds', path: 'task/plan.md', line: 7, manual: false, testNames: [], testCases: [], ...more };
}
