// The Action's `job: witness`. It asks GitHub's API only for the policy's parents.
import { randomUUID } from 'node:crypto';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { info, notice, setFailed, setOutput, warning } from '@actions/core';
import { WITNESS_FILE } from '../../../core/model/witness.ts';
import { whyFailed } from '../../../core/proofs/witness.ts';
import { printable } from '../../../core/text/printable.ts';
import { serialiseRecord } from '../../../evidence/witness/record.ts';
import { NoProfileError, type Witnessing, witnessChange } from '../../../evidence/witness/witness.ts';
import { fenceFor } from '../../../report/formats/markdown-inline.ts';
import { renderWitness } from '../../../report/witness.ts';
import type { ParentSource } from '../../../sources/snapshot/policy-chain.ts';
import { writeWhole } from '../../../system/write-whole.ts';
import { liveOutput, stopSignal } from '../../live-run.ts';
import { writeSummary } from '../job.ts';
import { forgetTokens, withoutCommandFiles } from './environment.ts';
import { witnessParents } from './parents.ts';
import { readSubject } from './subject.ts';

const NO_PROFILE =
  'The policy on the base branch has no verification profile for the witness to run, so nothing was witnessed. ' +
  'A profile that this pull request adds applies once it is merged.';

function newFolder(env: NodeJS.ProcessEnv): string {
  return mkdtempSync(join(env.RUNNER_TEMP || tmpdir(), 'warrant-'));
}

/** Until this ends, the runner obeys no workflow command. It orders lines only within a stream, so use standard output. */
async function withCommandsStopped<Result>(work: () => Promise<Result>): Promise<Result> {
  const token = randomUUID();
  info(`::stop-commands::${token}`);
  try {
    return await work();
  } finally {
    info(`\n::${token}::`);
  }
}

async function witness(env: NodeJS.ProcessEnv, parents: ParentSource): Promise<Witnessing | null> {
  const { description, ...subject } = await readSubject(env);
  const folder = newFolder(env);
  writeWhole(folder, { 'description.md': description });
  const descriptionFile = join(folder, 'description.md');
  const request = { ...subject, descriptionFile, parents, env: withoutCommandFiles(env), signal: stopSignal() };
  return withCommandsStopped(() => witnessChange({ ...request, ...liveOutput(process.stdout) }));
}

function finish(result: Witnessing, env: NodeJS.ProcessEnv): void {
  const folder = newFolder(env);
  writeWhole(folder, { [WITNESS_FILE]: serialiseRecord(result.record) });
  setOutput('witness-file', join(folder, WITNESS_FILE));
  const report = renderWitness(result).trimEnd();
  info(report);
  const fence = fenceFor(report, 3);
  writeSummary([{ markdown: `${fence}text\n${report}\n${fence}` }], env);
  for (const note of result.notes) warning(printable(note));
  const cause = whyFailed(result.record);
  if (cause) setFailed(printable(cause));
}

export async function runWitness(env: NodeJS.ProcessEnv): Promise<void> {
  const { parents, warnings } = witnessParents(env);
  forgetTokens(env);
  try {
    const result = await witness(env, parents);
    if (result) finish(result, env);
    else setFailed('The witness was interrupted. Nothing was recorded.');
  } catch (error) {
    if (!(error instanceof NoProfileError)) throw error;
    notice(NO_PROFILE);
    writeSummary([{ markdown: NO_PROFILE }], env);
  } finally {
    for (const words of warnings) warning(printable(words));
  }
}
