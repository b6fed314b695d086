import type { KeyObject } from 'node:crypto';
import type { Verdict } from '../../core/model/verdict.ts';
import type { SealStatement } from '../../generated/seal.ts';
import type { ExecutionResult } from '../../report/pipeline/chain.ts';
import { canonicalJson, hashOf } from '../../report/pipeline/json-value.ts';
import { writeEnvelope } from './envelope.ts';
import { keyIdOf } from './keys.ts';

export type SealContext = Pick<SealStatement['predicate'], 'evaluated_at' | 'policy_source'>;

export interface Seal {
  /** The content of the file. */
  text: string;
  /** Equal for two seals that differ only in their time and in the tip of the base. */
  fingerprint: string;
}

export type Sealer = (verdict: Verdict, result: ExecutionResult, circumstances: SealContext) => Seal;

/** All but the circumstances repeats the verdict, for tools that read a predicate and know nothing of phases. */
export function statementOf(verdict: Verdict, result: ExecutionResult, circumstances: SealContext): SealStatement {
  const { conclusion, subject, policy_hash, change_digest, approvals, waivers, witness } = verdict;
  const { evaluated_at, policy_source } = circumstances;
  const name = subject.repository ? `${subject.repository}#${subject.pull_request}` : 'commit';
  return {
    _type: 'https://in-toto.io/Statement/v1',
    subject: [{ name, digest: { gitCommit: subject.head ?? '' } }],
    predicateType: 'urn:warrant-gate:seal:v1',
    predicate: {
      allowed: conclusion === 'clear' && verdict.gates === 'all' && policy_source === 'base',
      conclusion,
      evaluated_at,
      policy_source,
      policy_hash,
      change_digest,
      plan_digests: Object.fromEntries(verdict.tasks.map((task) => [task.path, task.plan_digest])),
      approvals,
      waivers,
      ...(witness ? { witness: { ...witness } } : {}),
      result: { ...result },
    },
  };
}

/** Seals verdicts on commits. A working tree has no id for a statement to be about. */
export function sealerFor(privateKey: KeyObject): Sealer {
  return (verdict: Verdict, result: ExecutionResult, circumstances: SealContext): Seal => ({
    text: writeEnvelope(canonicalJson(statementOf(verdict, result, circumstances)), privateKey),
    fingerprint: hashOf([keyIdOf(privateKey), { ...verdict, subject: { ...verdict.subject, base: null } }]),
  });
}
