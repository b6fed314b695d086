// The built Action and the built App, driven by the sandbox's events.
import { afterAll, afterEach, beforeAll } from 'vitest';
import { type Files, type Sandbox, startSandbox } from '../sandbox/index.ts';
import { APPROVED, reportsOn, type StageOptions } from './stage.ts';

export const SHELLS = ['action', 'app'] as const;
export type Shell = (typeof SHELLS)[number];

interface Opening extends Pick<StageOptions, 'author' | 'change' | 'fields' | 'message'> {
  fork?: boolean;
  heard?: boolean;
}

/** One sandbox for the enclosing suite. Each test opens its own pull requests on it. */
export function sharedSandbox(shell: Shell, files: Files = { 'README.md': 'A project.\n' }) {
  let github: Sandbox;
  let opened = 0;
  beforeAll(async () => {
    github = await startSandbox({ files, with: shell, action: { concurrency: 2 } });
  });
  afterEach(() => github.faults.clear());
  afterAll(() => github.close());

  /** Does things whose events never arrive, which costs no run. */
  async function unheard<T>(act: () => T | Promise<T>): Promise<T> {
    const kept = github.events.hold();
    try {
      return await act();
    } finally {
      kept.stop();
    }
  }

  /** Opens an ultra_light pull request, by default without an event. */
  async function open(options: Opening = {}) {
    const { author = 'agent', change = { [`change-${++opened}.txt`]: 'new\n' } } = options;
    const branch = `${options.fork ? `${author}:` : ''}change-${++opened}`;
    await unheard(() => github.as(author).commit(branch, change, { message: options.message }));
    const opening = () => github.as(author).open(branch, options.fields);
    const pull = await (options.heard ? opening() : unheard(opening));
    const by = (login: string) => {
      github.advance(60);
      return github.as(login);
    };
    const state = async () => {
      await github.idle();
      return github.result(pull)?.state;
    };
    return {
      github,
      pull,
      by,
      state,
      approve: () => by('reviewer-a').label(pull, APPROVED),
      reports: () => reportsOn(github, pull),
    };
  }

  return { open, unheard, sandbox: () => github };
}
