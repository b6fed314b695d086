export const [BLOCK_START, BLOCK_END] = ['<!-- warrant:start -->', '<!-- warrant:end -->'];

/** A file of instructions for agents, cut at the markers of Warrant's block. */
export interface AgentsParts {
  before: string;
  inside: string;
  after: string;
}

/** The first start and the first end after it; null without both. */
export function splitAtBlock(text: string): AgentsParts | null {
  const start = text.indexOf(BLOCK_START);
  const end = start === -1 ? -1 : text.indexOf(BLOCK_END, start);
  if (end === -1) return null;
  return {
    before: text.slice(0, start),
    inside: text.slice(start + BLOCK_START.length, end),
    after: text.slice(end + BLOCK_END.length),
  };
}
