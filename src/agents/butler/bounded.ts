import { closeSync, openSync, writeFileSync } from 'node:fs';

export interface Tail {
  add(chunk: Buffer): void;
  bytes(): Buffer;
  /** How much was added in all. */
  total(): number;
  clear(): void;
}

/** The last bytes of a stream, in a ring that never grows. */
export function tailOf(size: number): Tail {
  const ring = Buffer.allocUnsafe(size);
  let total = 0;
  return {
    add(chunk: Buffer): void {
      const kept = chunk.subarray(-size);
      total += chunk.length;
      const copied = kept.copy(ring, (total - kept.length) % size);
      kept.copy(ring, 0, copied);
    },
    bytes(): Buffer {
      const seam = total % size;
      return total < size ? ring.subarray(0, total) : Buffer.concat([ring.subarray(seam), ring.subarray(0, seam)]);
    },
    total: (): number => total,
    clear(): void {
      total = 0;
    },
  };
}

export interface Log {
  add(chunk: Buffer): void;
  close(): void;
}

const KEPT_AT_EACH_END = 1024 * 1024;
const SHOWN_BYTES = 200;

/** A file with the start of a stream, written as it comes, and its end. */
export function openLog(path: string): Log {
  const file = openSync(path, 'w');
  const tail = tailOf(KEPT_AT_EACH_END);
  let room = KEPT_AT_EACH_END;
  let failure: unknown;
  return {
    add(chunk: Buffer): void {
      const head = chunk.subarray(0, room);
      room -= head.length;
      tail.add(chunk.subarray(head.length));
      try {
        if (head.length > 0) writeFileSync(file, head);
      } catch (error) {
        // This runs in a stream's handler, where a throw would end the process.
        failure ??= error;
      }
    },
    close(): void {
      try {
        if (failure) throw failure;
        const leftOut = tail.total() - KEPT_AT_EACH_END;
        if (leftOut > 0) writeFileSync(file, `\n[${leftOut} bytes left out]\n`);
        writeFileSync(file, tail.bytes());
      } finally {
        closeSync(file);
      }
    },
  };
}

/** A glimpse of a chunk of output, for a line of progress. */
export function lastLineOf(chunk: Buffer): string {
  return chunk.subarray(-SHOWN_BYTES).toString().trim().split('\n').at(-1) ?? '';
}
