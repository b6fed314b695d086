import { type Clause, type Contract, isName, type Precedent, SEVERITY_FLOORS } from '../../model/contract.ts';
import { isAbove } from '../../model/mode.ts';
import { listOf, sameName } from '../../text/words.ts';
import { judgeAuthority } from './authority.ts';
import { type ClauseResult, type ContractInput, forBrain, held, isMet, quote, unmet } from './clause-result.ts';
import { allowedBy, codeOf } from './coverage.ts';
import { judgeEvidence } from './evidence.ts';

function whyNoPrecedent(it: ContractInput, { path, approved, contract: earlier }: Precedent): string | null {
  const { target, severity } = it.contract;
  if (path === it.task.path) return 'it is this task';
  if (!approved) return 'its plan is not approved on the base';
  if (!earlier) return 'it has no valid contract on the base';
  if (!target.text) return 'this contract names no target';
  if (!sameName(earlier.target.text, target.text))
    return `its target is ${quote(earlier.target.text)}, not ${quote(target.text)}`;
  const [own, theirs] = [severity.value ?? 'incident', earlier.severity.value ?? 'low'];
  if (isAbove(SEVERITY_FLOORS[own], SEVERITY_FLOORS[theirs]))
    return severity.value ? `its severity is ${theirs}, below ${own}` : 'this contract names no severity';
  const isCovered = allowedBy(earlier);
  const uncovered = codeOf(it.snapshot, it.task).filter((file) => !isCovered(file));
  return uncovered.length > 0
    ? `its allowed operations do not cover ${listOf(uncovered.map((file) => file.path))}`
    : null;
}

function requirementsOf(it: ContractInput, { evidence, authorities }: Contract, as?: Clause): ClauseResult[] {
  const placed = (clause: Clause): Clause => (as ? { ...as, text: clause.text } : clause);
  return [
    ...evidence.map((clause) => judgeEvidence(it, placed(clause))),
    ...authorities.map((clause) => judgeAuthority(it, placed(clause))),
  ];
}

/** `requirements` is there if the citation is a precedent. */
function judgeCitation(it: ContractInput, clause: Clause): { citation: ClauseResult; requirements?: ClauseResult[] } {
  const [found, ...others] = it.cited?.precedents.get(clause.text) ?? [];
  if (!found && !isName(clause.text)) return { citation: forBrain(clause) };
  const unclear = others.length > 0 ? 'several tasks on the base have that name' : null;
  const why = found ? (unclear ?? whyNoPrecedent(it, found)) : 'the base has no such task';
  if (why === null && found?.contract) {
    const citation = held(clause, 'it is approved, has this target and severity or more, and covers the change');
    return { citation, requirements: requirementsOf(it, found.contract, clause) };
  }
  const reason = `${quote(clause.text)} (\`${clause.field}\`) is no precedent for this change: ${why}.`;
  const next = 'Cite another task or none, and have the plan approved again.';
  return { citation: unmet(it, clause, String(why), { code: 'precedent_invalid', reason, next }) };
}

/** The contract's own evidence and authority are enough, and so are those of any one precedent. */
export function judgeWarrant(it: ContractInput): ClauseResult[] {
  const cited = it.contract.precedents.map((clause) => judgeCitation(it, clause));
  const citations = cited.map(({ citation }) => citation);
  const own = requirementsOf(it, it.contract);
  if (own.every(isMet)) return [...citations, ...own];
  const isBreached = ({ status }: ClauseResult): boolean => status === 'breached';
  const enough =
    cited.find(({ requirements }) => requirements?.every(isMet)) ??
    (own.some(isBreached) ? cited.find(({ requirements }) => requirements?.some(isBreached) === false) : undefined);
  if (!enough?.requirements) return [...citations, ...own];
  const because = `not met; what the precedent ${enough.citation.text} required stands in for it`;
  const replaced = own.map(
    (each): ClauseResult => (isMet(each) ? each : { ...each, status: 'for_brain', because, findings: [] }),
  );
  return [...citations, ...enough.requirements, ...replaced];
}
