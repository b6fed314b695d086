// Hidden first lines by which the bot knows its own comments. They count only on comments that it wrote.

const START = '<!-- warrant:';

/** Around the JSON in a report's second line. */
export const DATA_MARKER = { start: `${START}data `, end: ' -->' };

export function reportMarker(gates: 'all' | 'files'): string {
  return `${START}${gates === 'all' ? 'report' : 'files-report'} -->`;
}

export function replyMarker(commentId: string): string {
  return `${START}reply ${commentId} -->`;
}

export function isOwnMarker(body: string): boolean {
  return body.startsWith(START);
}
