export function scene(text: string): void {
  console.log(`\n── ${text} ${'─'.repeat(Math.max(2, 96 - text.length))}\n`);
}

/** The demo stops rather than tell a story that did not happen. */
export function expectToSee(seen: unknown, told: unknown): void {
  if (seen === told) return;
  throw new Error(`The demo expected ${told} and saw ${seen}.`);
}
