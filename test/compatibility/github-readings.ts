// What a checkout concludes when a release's change is a pull request on the sandbox.
import { generateKeyPairSync } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import type { Sandbox } from '../sandbox/index.ts';
import { commandOf, readJson, warrant } from './checkout.ts';
import type { Reading } from './local-readings.ts';
import { openPull, withGitHub } from './pull-request.ts';
import type { Release } from './releases.ts';
import { verdictFacts } from './verdict-facts.ts';

export function withPull<T>(release: Release, use: (github: Sandbox, pull: number) => Promise<T>): Promise<T> {
  const hosted = { base: release.base, branches: { change: release.change }, time: release.json('release.json').time };
  return withGitHub(hosted, async (github) => use(github, await openPull(github, 'change')));
}

export function runAction(checkout: string, github: Sandbox, pull: number, inputs: Record<string, string> = {}) {
  return github.runActionOn(pull, { manifest: path.join(checkout, 'action.yml'), inputs });
}

const signedComment: Reading = (checkout, release) =>
  withPull(release, async (github, pull) => {
    await github.as('reviewer-a').comment(pull, release.text('signed-comment.txt'));
    const { outputs } = await runAction(checkout, github, pull);
    const env = { GITHUB_API_URL: github.url, GITHUB_TOKEN: 'owner' };
    const { exit } = await warrant(checkout, ['check', '--strict', '--pr', `${github.repository}#${pull}`], { env });
    return { exit, ...verdictFacts(readJson(outputs['verdict-file'])) };
  });

const actionRun: Reading = (checkout, release) =>
  withPull(release, async (github, pull) => {
    const key = generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();
    const runWith = async (inputs: Record<string, string>, result: string) => {
      const { exitCode, outputs } = await runAction(checkout, github, pull, inputs);
      return {
        exitCode,
        conclusion: outputs.conclusion,
        mode: outputs.mode,
        gates: readJson(outputs['verdict-file']).gates,
        sealed: fs.existsSync(outputs['seal-file'] ?? ''),
        state: github.result(pull, result)?.state,
        comments: github.comments(pull).length,
      };
    };
    return {
      filesOnly: await runWith({ gates: 'files', comment: 'false', 'seal-key': key }, 'warrant/files'),
      notFailing: await runWith({ 'fail-job': 'false' }, 'warrant'),
      defaults: await runWith({}, 'warrant'),
    };
  });

/** A Brain posts each comment in turn. The reaction shows whether it was taken, and the result what it did. */
const app: Reading = (checkout, release) =>
  withPull(release, async (github, pull) => {
    const { url } = await github.startApp({ main: commandOf(checkout) });
    const comments = [];
    for (const line of release.json('comments.json')) {
      const id = await github.as('reviewer-a').comment(pull, line.replace('SHA', github.sha(pull)));
      await github.idle();
      github.advance(60);
      const reactions = github.comments(pull).find((comment) => comment.id === id)?.reactions;
      comments.push(`${line} | ${reactions} | ${github.result(pull)?.state}`);
    }
    const routes: Record<string, number> = {};
    for (const route of ['GET /healthz', 'GET /readyz', 'GET /metrics', 'POST /api/github/webhooks']) {
      const [method, at] = route.split(' ');
      routes[route] = (await fetch(url + at, { method })).status;
    }
    return { comments, routes };
  });

export const GITHUB_READINGS: Record<string, Reading> = {
  'signed-comment': signedComment,
  'action-run': actionRun,
  app,
};
