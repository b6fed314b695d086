import { PassThrough } from 'node:stream';
import { type AnyMessage, ndJsonStream, type Stream } from '@agentclientprotocol/sdk';
import { formatBytes } from '../../../core/model/limits.ts';

export const MOST_MESSAGE_BYTES = 4 * 1024 * 1024;
const MOST_UNREAD_BYTES = 4 * MOST_MESSAGE_BYTES;
const MOST_STRAYS = 100;
/** The Butler asks three things: to initialise, to open a session and to work. */
const MOST_RESPONSES = 3;

export interface AcpTransport {
  stream: Stream;
  /** The agent's standard input. */
  stdin: PassThrough;
  /** Takes a chunk of the agent's standard output, and resolves once it is read. */
  feed(chunk: Buffer): Promise<void>;
  end(): void;
  /** How many lines were not messages of the protocol. */
  strays(): number;
}

/** The SDK's line protocol, with a bound on everything that an agent could make it hold. */
export function openTransport(): AcpTransport {
  const stdin = new PassThrough();
  const incoming = new TransformStream<Uint8Array, Uint8Array>();
  const writer = incoming.writable.getWriter();
  let [strays, responses] = [0, 0];
  // A few are put up with, since some agents print a banner.
  const stray = (): void => {
    if (++strays > MOST_STRAYS) throw new Error(`over ${MOST_STRAYS} lines were not messages of the protocol`);
  };
  const outgoing = new WritableStream<Uint8Array>({
    write(line: Uint8Array): void {
      // The SDK answers a line that it cannot read with an error that has no id.
      if (Buffer.from(line.subarray(0, 40)).includes('"id":null')) stray();
      if (stdin.writableLength > MOST_UNREAD_BYTES)
        throw new Error(`it left ${formatBytes(MOST_UNREAD_BYTES)} of replies unread`);
      stdin.write(line);
    },
  });
  // The SDK would print the id of a response that nothing asked for.
  const asked = new TransformStream<AnyMessage, AnyMessage>({
    transform(message: AnyMessage, next: TransformStreamDefaultController<AnyMessage>): void {
      if ('method' in message || (typeof message.id === 'number' && ++responses <= MOST_RESPONSES))
        next.enqueue(message);
      else stray();
    },
  });
  const { readable, writable } = ndJsonStream(outgoing, incoming.readable, { maxMessageBytes: MOST_MESSAGE_BYTES });
  return {
    stream: { readable: readable.pipeThrough(asked), writable },
    stdin,
    feed: (chunk: Buffer): Promise<void> => writer.write(chunk),
    end: (): void => void writer.close().catch(() => {}),
    strays: (): number => strays,
  };
}
