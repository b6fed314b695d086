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
