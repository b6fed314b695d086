import type { KeyObject } from 'node:crypto';
import type { Parsed } from '../../core/model/problem.ts';
import type { Verdict } from '../../core/model/verdict.ts';
import { parseJson } from '../../core/text/json.ts';
import { schemaProblems, type Validator } from '../../core/text/schema-problems.ts';
import type { SealStatement } from '../../generated/seal.ts';
import { validate as isStatement } from '../../generated/seal.validate.js';
import { validate as isVerdict } from '../../generated/verdict.validate.js';
import { type ExecutionResult, verifyChain } from '../../report/pipeline/chain.ts';
import { canonicalJson } from '../../report/pipeline/json-value.ts';
import { openEnvelope } from './envelope.ts';
import { statementOf } from './statement.ts';

export interface AuditResult {
  statement: SealStatement;
  verdict: Verdict;
  toolVersion: string;
}

function invalid(...causes: string[]): Parsed<never> {
  return { ok: false, problems: causes.map((cause) => ({ cause, fix: 'Do not rely on this seal.' })) };
}

function misfit(what: string, { errors }: Validator<unknown>): Parsed<never> {
  return invalid(...schemaProblems(errors ?? [], '', () => 0).map(({ cause }) => `${what} is not valid. ${cause}`));
}

/** Checks the signature, then that what was signed is one unbroken run whose verdict says what the statement says. */
export function auditSeal(file: Buffer, publicKey: KeyObject): Parsed<AuditResult> {
  const payload = openEnvelope(file, publicKey);
  if (!payload.ok) return payload;
  const json = parseJson('', payload.value);
  if (!json.ok) return invalid(...json.problems.map(({ cause }) => `The statement cannot be read. ${cause}`));
  const statement = json.value.data;
  if (!isStatement(statement)) return misfit('The statement', isStatement);
  const broken = verifyChain(statement.predicate.result);
  if (broken.length > 0) return invalid(...broken.map(({ cause }) => cause));
  const result = statement.predicate.result as unknown as ExecutionResult;
  const [structure] = result.phases;
  if (result.kind !== 'verdict' || structure?.input_hash !== structure?.output_hash)
    return invalid('The sealed result is not that of a verdict.');
  const verdict: unknown = structure?.output;
  if (!isVerdict(verdict)) return misfit('The verdict', isVerdict);
  if (canonicalJson(statement) !== canonicalJson(statementOf(verdict, result, statement.predicate)))
    return invalid('The statement does not say what the verdict inside it says.');
  return { ok: true, value: { statement, verdict, toolVersion: result.tool_version } };
}
