import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { join } from 'node:path';
import { expectToSee, scene } from './narrate.ts';
import { CLI, EXAMPLE } from './places.ts';

/** Takes the example change from obstructed to waiting with the command line, in a scratch repository. */
export function playLocally(): void {
  const cwd = mkdtempSync(join(tmpdir(), 'warrant-demo-'));
  const env = { ...process.env, GIT_CONFIG_GLOBAL: devNull };
  const git = (...args: string[]): void => void execFileSync('git', args, { cwd, env });
  const warrant = (status: number, ...args: string[]): void => {
    console.log(`$ warrant ${args.join(' ')}\n`);
    expectToSee(spawnSync(process.execPath, [CLI, ...args], { cwd, env, stdio: 'inherit' }).status, status);
    console.log();
  };
  try {
    cpSync(join(EXAMPLE, 'base'), cwd, { recursive: true });
    git('init', '-q', '-b', 'main');
    git('add', '-A');
    git('-c', 'user.name=demo', '-c', 'user.email=demo@example.com', 'commit', '-qm', 'Issue tokens');
    git('switch', '-qc', 'token-expiry');
    cpSync(join(EXAMPLE, 'change'), cwd, { recursive: true });

    scene('An agent has written a plan and the code, and says that it is done');
    warrant(1, 'check');
    scene('A Brain reads the plan and records an approval');
    warrant(0, 'approve', 'TASK-0042', '--by', 'reviewer-a');
    warrant(1, 'check');
    scene('The agent records evidence, and has nothing left to do');
    warrant(0, 'verify', 'TASK-0042');
    warrant(0, 'check');
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
