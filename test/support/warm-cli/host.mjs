// Runs dist/cli.js once for each message, as if this were a new process.
import { once } from 'node:events';
import { writeSync } from 'node:fs';
import { createRequire } from 'node:module';
import { takeCoverage } from 'node:v8';

const require = createRequire(import.meta.url);
const CLI = require.resolve('../../../dist/cli.js');
const printed = { stdout: [], stderr: [] };

function capture(stream) {
  process[stream].write = (chunk) => {
    printed[stream].push(Buffer.from(chunk));
    return true;
  };
}

const takePrinted = (stream) => Buffer.concat(printed[stream].splice(0)).toString();

/** Gives a function that removes the listeners which were added in between. */
function markListeners(emitter) {
  const listeners = () => emitter.eventNames().flatMap((name) => emitter.listeners(name).map((each) => [name, each]));
  const before = new Set(listeners().map(([, listener]) => listener));
  return () => {
    for (const [name, listener] of listeners()) if (!before.has(listener)) emitter.off(name, listener);
  };
}

async function runCommand({ args, cwd, env }) {
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.chdir(cwd);
  process.argv = [process.execPath, CLI, ...args];
  process.exitCode = 0;
  const restorers = [process, process.stdout, process.stderr].map(markListeners);
  delete require.cache[CLI];
  require(CLI);
  // As in a process of its own, a command ends when nothing is left to wait for. One that leaks a handle hangs.
  process.channel.unref();
  await once(process, 'beforeExit');
  process.channel.ref();
  for (const restore of restorers) restore();
  process.chdir(import.meta.dirname);
  takeCoverage();
  process.send({ status: process.exitCode, stdout: takePrinted('stdout'), stderr: takePrinted('stderr') });
}

capture('stdout');
capture('stderr');
process.on('message', runCommand);
// By a signal, so that no coverage is written while the report is being made.
process.on('disconnect', () => process.kill(process.pid));
process.on('exit', () => writeSync(2, takePrinted('stderr')));
