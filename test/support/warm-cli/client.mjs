// Plain JavaScript, since blocking.mjs loads it in a thread that vitest does not compile for.
import { fork } from 'node:child_process';

const HUNG_MS = 100_000;
const idleHosts = [];

const startHost = () =>
  fork(new URL('host.mjs', import.meta.url), { execArgv: [], stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });

/** Does not block, so a sandbox in this process can answer. */
export function runCli(args, { cwd, env }) {
  const host = idleHosts.pop() ?? startHost();
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => host.kill('SIGKILL'), HUNG_MS);
    const fail = (status, signal) => {
      clearTimeout(timer);
      reject(new Error(`warrant ${args.join(' ')} crashed or hung, and ended with ${signal ?? status}.`));
    };
    host.once('exit', fail).once('message', (run) => {
      clearTimeout(timer);
      idleHosts.push(host.off('exit', fail));
      resolve(run);
    });
    host.send({ args, cwd, env });
  });
}
