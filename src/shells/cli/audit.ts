import { readFileSync, statSync } from 'node:fs';
import type { Command } from 'commander';
import { formatBytes, LIMITS } from '../../core/model/limits.ts';
import { describeProblem, type Parsed, WarrantError } from '../../core/model/problem.ts';
import { printable } from '../../core/text/printable.ts';
import { type AuditResult, auditSeal } from '../../trust/seal/audit.ts';
import { explainSeal } from '../../trust/seal/explain.ts';
import { keyIdOf, readKeyFile } from '../../trust/seal/keys.ts';
import { formatOption } from './options.ts';
import { print, printJson } from './output.ts';

interface AuditOptions {
  key: string;
  format: 'text' | 'json';
}

const INVALID = 1;

const HELP = `
It needs no network and no repository. A valid seal may hold a verdict that did not allow the merge: read the first
line, or \`allowed\` in the JSON.

Exit status:
  0  the seal is valid
  1  it is not
  2  the audit could not run

Examples:
  warrant audit seal.json --key seal.pub
  warrant audit seal.json --key seal.pub --format json | jq -e .allowed`;

function readSeal(path: string): Buffer {
  let cause = `The file is over the limit of ${formatBytes(LIMITS.sealBytes)}.`;
  try {
    if (statSync(path).size <= LIMITS.sealBytes) return readFileSync(path);
  } catch (error) {
    cause = `The seal cannot be read (${(error as NodeJS.ErrnoException).code}).`;
  }
  throw new WarrantError({ path, cause, fix: 'Give the path of a file that `warrant check --seal` wrote.' });
}

function asJson(audited: Parsed<AuditResult>, keyId: string): object {
  if (!audited.ok) return { valid: false, allowed: false, key_id: keyId, problems: audited.problems };
  const { statement, verdict } = audited.value;
  const { result: _, ...summary } = statement.predicate;
  return { valid: true, ...summary, key_id: keyId, subject: verdict.subject, verdict, problems: [] };
}

function asText(audited: Parsed<AuditResult>, keyId: string): string {
  if (audited.ok) return explainSeal(audited.value, keyId);
  const reasons = audited.problems.map((problem) => `  ${printable(describeProblem(problem))}`);
  return ['The seal is NOT valid.', ...reasons].join('\n');
}

function audit(path: string, { key, format }: AuditOptions): void {
  const publicKey = readKeyFile(key, 'public', '--key');
  const audited = auditSeal(readSeal(path), publicKey);
  if (format === 'json') printJson(asJson(audited, keyIdOf(publicKey)));
  else print(asText(audited, keyIdOf(publicKey)));
  if (!audited.ok) process.exitCode = INVALID;
}

export function define(command: Command): void {
  command
    .description('Verify a sealed result offline, and say why the change was allowed')
    .argument('<file>', 'the seal')
    .requiredOption('--key <file>', "the sealer's Ed25519 public key, in PEM")
    .addOption(formatOption())
    .addHelpText('after', HELP)
    .action(audit);
}
