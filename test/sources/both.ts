// One change, judged from GitHub's API and from a clone.
import { execFileSync } from 'node:child_process';
import { judge } from '../../src/core/verdict/judge.ts';
import { localSnapshot } from '../../src/sources/snapshot/local.ts';
import type { Stage } from '../bot/stage.ts';
import { cleanEnv, tempDir } from '../support/repo.ts';

/** With `main` checked out, so that git follows its `.gitattributes`. */
export function cloneOf({ github }: Stage) {
  const dir = tempDir();
  execFileSync('git', ['clone', '-q', '--template=', github.gitDir(), dir], { env: cleanEnv, stdio: 'pipe' });
  return dir;
}

export async function verdictsOf(pr: Stage) {
  const { verdict, report } = await pr.judge();
  if (!verdict) throw new Error(report);
  const { snapshot } = await localSnapshot({ cwd: cloneOf(pr), base: 'main', head: 'origin/fix' });
  return [verdict, judge(snapshot).verdict];
}
