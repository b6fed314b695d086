import { joinPath } from '../model/files.ts';
import { findingOf, forEachTask, type Gate, type GateInput, notRequired, type Outcome } from './gate.ts';

export const contract: Gate = {
  id: 'contract',
  about: "The change keeps to the task's transition contract, `contract.yml`.",
  field: 'contract',
  judge: (input: GateInput): Outcome =>
    forEachTask(input, ({ task }) => {
      const present = task.records.includes('contract.yml');
      if (!present && input.rules.gates.contract === 'if_present') return notRequired('there is no contract');
      const problem = {
        path: joinPath(task.path, 'contract.yml'),
        cause: 'Contracts cannot be checked yet.',
        fix: 'Judge it by hand and waive the gate.',
      };
      return {
        because: 'contracts cannot be checked yet',
        findings: [findingOf(problem, 'contract_unchecked', 'brain')],
      };
    }),
};
