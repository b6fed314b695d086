import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const SWEEP_EVERY_BYTES = 2 * 1024 * 1024;

/**
 * Each message leaves several copies of itself as garbage, and under a flood V8 would rather grow than collect.
 * Tell the result how many bytes came, and it collects in time.
 */
export function sweeper(): (bytes: number) => void {
  let unswept = 0;
  let collect: (() => void) | undefined;
  return (bytes: number): void => {
    unswept += bytes;
    if (unswept < SWEEP_EVERY_BYTES) return;
    unswept = 0;
    if (!collect) setFlagsFromString('--expose-gc');
    collect ??= runInNewContext('gc') as () => void;
    collect();
  };
}
