/**
 * The source of a pattern for a check box, which captures its mark. The plan digest ignores exactly what the reader takes
 * for a box, or else a mark could change how an approved plan reads.
 */
export const CHECK_BOX: string = '[[［]([ \\u3000xX✓✔~/>!?-]?)[\\]］]';

/** Every other mark means that the step is open, in progress or put off. */
export const TICK: RegExp = /^[xX✓✔]$/;
