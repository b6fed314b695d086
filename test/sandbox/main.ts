import { resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { type ActionRun, startSandbox } from './index.ts';

function parsePort(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError('Give a number from 0 to 65535.');
  return Number(text);
}

// npm runs a script in the package's folder, and keeps the caller's in INIT_CWD.
const fromCaller = (dir: string) => resolve(process.env.INIT_CWD ?? '.', dir);

function collectRepository(text: string, earlier: [string, string][] = []): [string, string][] {
  const [, name, dir] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (!name || !dir) throw new InvalidArgumentError('Give NAME=DIR, such as .github=../shared.');
  if (earlier.some(([other]) => other === name)) throw new InvalidArgumentError(`${name} is given twice.`);
  return [...earlier, [name, fromCaller(dir)]];
}

const options = new Command('npm run sandbox --')
  .description('Serves a copy of a folder as acme/demo on a GitHub of its own, on loopback.')
  .option('--repo <dir>', 'a git repository or a plain folder (default: one README)')
  .option('--also <name=dir>', 'serve another folder as acme/NAME; repeatable', collectRepository)
  .option('--port <n>', 'the port (default: any free one)', parsePort)
  .addOption(new Option('--with <driver>', 'drive the built App or Action').choices(['app', 'action']))
  .option('--unprotected', 'start with no rule on main, as before `warrant init`')
  .option('--no-validate', "skip the checks against GitHub's OpenAPI description")
  .parse()
  .opts();

const { WARRANT_ORG_POLICY, WARRANT_WITHOUT_POLICY } = process.env;
const note = (text: string) => process.stderr.write(text);

try {
  const required = options.unprotected ? [] : undefined;
  const also: [string, string][] = options.also ?? [];
  const sandbox = await startSandbox({
    repoDir: options.repo && fromCaller(options.repo),
    also: Object.fromEntries(also.map(([name, repoDir]) => [name, { repoDir, required }])),
    port: options.port,
    with: options.with,
    required,
    validate: options.validate,
    clock: 'real',
    onViolation: (message) => note(`violation: ${message}\n`),
    app: { onOutput: note, env: { WARRANT_ORG_POLICY, WARRANT_WITHOUT_POLICY } },
    action: { onRun: (run: ActionRun) => note(`${run.event}: the Action exited with ${run.exitCode}\n${run.stderr}`) },
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.on(signal, () => sandbox.close().then(() => process.exit(0)));
  const addresses = [sandbox, ...also.map(([name]) => sandbox.repo(name))].map(
    ({ repository, gitUrl }) => `API  ${sandbox.url}/repos/${repository}\ngit  ${gitUrl()}\n`,
  );
  console.log(`${addresses.join('')}ready`);
} catch (error: any) {
  const cause =
    error.code === 'EADDRINUSE' ? `Port ${options.port} is in use. Choose another with --port.` : error.message;
  note(`The sandbox could not start. ${cause}\n`);
  process.exitCode = 2;
}
