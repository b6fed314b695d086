import { expect } from 'vitest';
import { WarrantError } from '../../src/core/model/problem.ts';
import type { Snapshot } from '../../src/core/model/snapshot.ts';
import { judge } from '../../src/core/verdict/judge.ts';
import { reportVerdict } from '../../src/report/pipeline/verdict.ts';
import { buildSnapshot } from '../../src/sources/snapshot/build.ts';
import { NOW, type Scene, sourceOf } from '../support/facts.ts';
import { policyIn } from '../support/parents.ts';

export const inFolder = (folder: string, files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

/** A change to src/token.ts and to the scene's files. */
export async function snapshotWith(scene: Scene, body = '') {
  const source = sourceOf({ ...scene, change: { 'src/token.ts': 'new', ...scene.change } });
  const origin = { author: 'agent', branch: '', title: '', body, commits: [] };
  const now = new Date(NOW * 1000).toISOString();
  return buildSnapshot({ source, ...(await policyIn(source)), origin, now });
}

/** The pipeline throws unless the verdict fits its schema and the report keeps every fact. */
export function expectReportable(snapshot: Snapshot) {
  const { verdict } = judge(snapshot);
  for (const format of ['text', 'markdown', 'html', 'json'] as const) {
    expect(reportVerdict(verdict, { format, bannedWords: snapshot.policy.banned_words }).text).not.toBe('');
  }
}

/** A change may also be refused as a whole, for being over a limit. */
export async function expectVerdict(scene: Scene, body?: string) {
  const snapshot = await snapshotWith(scene, body).catch((error) => {
    if (!(error instanceof WarrantError && /limit|more than/.test(error.message))) throw error;
  });
  if (snapshot) expectReportable(snapshot);
}
