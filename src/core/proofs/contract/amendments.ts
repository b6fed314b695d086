import type { Clause, Contract } from '../../model/contract.ts';
import type { Finding } from '../../model/gate.ts';
import type { TaskInChange } from '../../model/snapshot.ts';
import { storedValue } from '../../model/task.ts';
import { listOf, unique } from '../../text/words.ts';

function clausesOf({ id: _id, ...parts }: Contract): Clause[] {
  return Object.values(parts).flat();
}

/** What a clause says, wherever it stands in its list. */
function meaningOf({ field, line: _line, ...rest }: Clause): string {
  return JSON.stringify([listName(field), rest]);
}

function listName(field: string): string {
  return field.replace(/\[\d+\]$/, '');
}

/** A change is held to its own contract, so it must not drop or rewrite the base's unnoticed. */
export function amendmentFindings({ task, onBase }: TaskInChange): Finding[] {
  if (!onBase || onBase.contract.state === 'missing') return [];
  const about = { owner: 'brain' as const, paths: [task.contract.path] };
  if (task.contract.state === 'missing') {
    const reason = `The base has a contract for ${task.id}, and this change removes it.`;
    const next = 'Have it restored, or decide that the task needs none and waive this gate.';
    const command = '/warrant waive contract <reason>';
    return [{ ...about, status: 'fail', code: 'contract_removed', reason, next, command }];
  }
  const [before, now] = [storedValue(onBase.contract), storedValue(task.contract)];
  if (!before || !now) return [];
  const lacking = (from: Contract, other: Contract): Clause[] => {
    const kept = new Set(clausesOf(other).map(meaningOf));
    return clausesOf(from).filter((clause) => !kept.has(meaningOf(clause)));
  };
  const fields = unique(
    [...lacking(before, now), ...lacking(now, before)].map(({ field }) => `\`${listName(field)}\``),
  );
  if (fields.length === 0) return [];
  const reason = `This change amends the contract of ${task.id} in ${listOf(fields, 8)}.`;
  return [
    {
      ...about,
      status: 'note',
      code: 'contract_amended',
      reason,
      next: 'Check that nothing became weaker than you intend.',
    },
  ];
}
