/** Agents run these in a loop, so each is also built as one file that holds nothing else. */
export const QUICK_COMMANDS: readonly string[] = ['check', 'prompt'];
