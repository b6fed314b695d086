// Starting the CLI costs more than most commands do, so it stays loaded in a helper process. A thread would not do:
// each git process that it starts would begin as a copy of the whole test worker.
// A test of signals, of inherited streams or of start-up itself needs a process of its own.
import { createSyncFn } from 'synckit';
import { runCli as runInHost } from './client.mjs';

type RunCli = (
  args: string[],
  options: { cwd: string; env: NodeJS.ProcessEnv },
) => Promise<{ status: number; stdout: string; stderr: string }>;

export const runCli: RunCli = runInHost;

export const runCliSync = createSyncFn<RunCli>(new URL('blocking.mjs', import.meta.url));
