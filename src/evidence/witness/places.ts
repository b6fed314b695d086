// Where each mix of code and tests is run. There is one copy for each side's code, and the tests in it are swapped.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { stemOf } from '../../core/model/files.ts';
import type { VerificationStep } from '../../generated/policy.ts';
import type { Side, WitnessedChange } from './change.ts';
import { type Copy, openCopy } from './copy.ts';
import { environmentIn } from './environment.ts';
import { lendInstalled } from './installed.ts';
import { type Mix, mixedTree } from './mixed-tree.ts';

export interface RunPlace {
  copy: Copy;
  env: NodeJS.ProcessEnv;
  tests: Side;
  tree: string;
  /** The steps that have passed on this tree. */
  prepared: Set<VerificationStep>;
}

export interface RunPlaces {
  placeFor(mix: Mix): Promise<RunPlace>;
  /** Gives the folder that it could not remove, if any. */
  close(): string | null;
}

/** A build seldom removes what it made from a file that is gone, and the runner would go on finding that test. */
async function holdsBuiltTests({ testPaths }: WitnessedChange, place: RunPlace, next: Side): Promise<boolean> {
  const staying = new Set(testPaths[next]);
  const going = new Set(testPaths[place.tests].filter((path) => !staying.has(path)).map(stemOf));
  return going.size > 0 && (await place.copy.leavings()).some((path) => going.has(stemOf(path)));
}

export function openPlaces(change: WitnessedChange, steps: VerificationStep[], env: NodeJS.ProcessEnv): RunPlaces {
  const { repository, commits, scratch } = change;
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'warrant-witness-')));
  const places = new Map<Side, RunPlace>();

  async function newCopy(code: Side, tree: string): Promise<Pick<RunPlace, 'copy' | 'env'>> {
    const own = mkdtempSync(join(folder, `${code}-`));
    // The copy keeps the project's name, which some tools put in a test's name.
    const root = join(own, 'copy', basename(repository.root));
    const copy = await openCopy(repository, root, commits[code], scratch.env);
    await copy.checkOut(tree);
    await lendInstalled(repository, root, steps);
    return { copy, env: environmentIn(env, repository.root, root, join(own, 'hooks')) };
  }

  async function placeFor({ code, tests }: Mix): Promise<RunPlace> {
    const tree = await mixedTree(change, { code, tests });
    const known = places.get(code);
    if (known?.tree === tree) return known;
    const reused = known && !(await holdsBuiltTests(change, known, tests)) ? known : undefined;
    await reused?.copy.checkOut(tree);
    const place = { ...(reused ?? (await newCopy(code, tree))), tests, tree, prepared: new Set<VerificationStep>() };
    places.set(code, place);
    return place;
  }

  function close(): string | null {
    process.off('exit', close);
    try {
      rmSync(folder, { recursive: true, force: true, maxRetries: 2 });
      return null;
    } catch {
      return folder;
    }
  }

  process.once('exit', close);
  return { placeFor, close };
}
