import { closeSync, openSync, writeFileSync } from 'node:fs';
import { tailOf } from '../../system/tail.ts';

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
