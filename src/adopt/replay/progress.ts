import { bar } from './text.ts';

const CLEAR_LINE = '\r\u001b[2K';

/** Draws on a terminal only, and leaves nothing behind. */
export function progressBar(
  stream: Pick<NodeJS.WriteStream, 'isTTY' | 'write'>,
  label: string = 'Replaying',
): (done: number, total: number) => void {
  return (done: number, total: number): void => {
    if (stream.isTTY)
      stream.write(done < total ? `${CLEAR_LINE}${label} ${bar(done, total)} ${done}/${total}` : CLEAR_LINE);
  };
}
