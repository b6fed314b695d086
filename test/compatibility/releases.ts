// The recorded releases, one folder each. README.md says what a folder holds.
import fs from 'node:fs';
import path from 'node:path';
import { filesIn } from '../support/example.ts';
import { readJson, TODAY } from './checkout.ts';

export const RELEASES_FOLDER = path.join(TODAY, 'test/fixtures/releases');

export const TASK_ID = 'TASK-0007';
export const TASK = `docs/working/${TASK_ID}`;
export const [PLAN, APPROVAL, RUN] = [`${TASK}/plan.md`, `${TASK}/approvals/c3.json`, `${TASK}/evidence/run.json`];

export type Release = ReturnType<typeof openRelease>;

export function openRelease(name: string) {
  const folder = path.join(RELEASES_FOLDER, name);
  return {
    name,
    base: filesIn(path.join(folder, 'base')),
    change: filesIn(path.join(folder, 'change')),
    path: (file: string) => path.join(folder, file),
    text: (file: string) => fs.readFileSync(path.join(folder, file), 'utf8'),
    json: (file: string) => readJson(folder, file),
  };
}

export function allReleases(): Release[] {
  const names = fs.readdirSync(RELEASES_FOLDER).filter((name) => !name.startsWith('.'));
  if (names.length === 0) throw new Error(`${RELEASES_FOLDER} holds no release.`);
  return names.map(openRelease);
}
