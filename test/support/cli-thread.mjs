// The thread behind warm-cli.ts. It runs dist/cli.js once for each message, as if it were a new process.
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { takeCoverage } from 'node:v8';
import { workerData } from 'node:worker_threads';

const { cli, port, answered } = workerData;
const require = createRequire(import.meta.url);
let printed;

function capture(name) {
  process[name].write = (chunk) => {
    printed[name].push(Buffer.from(chunk));
    return true;
  };
}

function answer(status, threadEnded) {
  takeCoverage();
  const [stdout, stderr] = [printed.stdout, printed.stderr].map((chunks) => Buffer.concat(chunks).toString());
  port.postMessage({ status, stdout, stderr, threadEnded });
  Atomics.store(answered, 0, 1);
  Atomics.notify(answered, 0);
}

/** Gives a function that removes the listeners which were added in between. */
function markListeners(emitter) {
  const listeners = () => emitter.eventNames().flatMap((name) => emitter.listeners(name).map((each) => [name, each]));
  const before = new Set(listeners().map(([, listener]) => listener));
  return () => {
    for (const [name, listener] of listeners()) if (!before.has(listener)) emitter.off(name, listener);
  };
}

async function runCommand({ args, env }) {
  for (const name of Object.keys(process.env)) delete process.env[name];
  for (const [name, value] of Object.entries(env)) if (value !== undefined) process.env[name] = value;
  process.argv = [process.execPath, cli, ...args];
  process.exitCode = 0;
  printed = { stdout: [], stderr: [] };
  const restorers = [process, process.stdout, process.stderr].map(markListeners);
  delete require.cache[cli];
  require(cli);
  // Like a process, a command ends when nothing is left to wait for, so one that leaks a handle hangs here too.
  port.unref();
  await once(process, 'beforeExit');
  port.ref();
  for (const restore of restorers) restore();
  answer(process.exitCode, false);
}

capture('stdout');
capture('stderr');
process.on('exit', (status) => answer(status, true));
port.on('message', runCommand);
