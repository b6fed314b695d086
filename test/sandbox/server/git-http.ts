import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { gitEnvironment, ZERO } from '../git/objects.ts';
import type { Reply } from '../rest/route.ts';
import type { Caller, Repo, World } from '../state/model.ts';
import { mayPushTo, push, pushObstacle, type RefUpdate } from '../state/pushes.ts';
import { writeToDisk } from '../state/refs.ts';
import { locate } from '../state/repositories.ts';
import { authenticate } from './auth.ts';

export const GIT_PATH = /^\/([^/]+)\/([^/]+?)(?:\.git)?\/(info\/refs|git-upload-pack|git-receive-pack)$/;

const HOOK = '#!/bin/sh\n[ -z "$SANDBOX_OBSTACLE" ] && exit 0\necho "error: $SANDBOX_OBSTACLE" >&2\nexit 1\n';
// Pushed objects stay loose, so that the sandbox can read them without git.
const CONFIG = [
  'receive.unpackLimit=100000000',
  'receive.autogc=false',
  'http.receivepack=true',
  'uploadpack.allowAnySHA1InWant=true',
  'uploadpack.allowFilter=true',
];

const text = (status: number, message: string): Reply => ({
  status,
  body: Buffer.from(`${message}\n`),
  headers: { 'content-type': 'text/plain', ...(status === 401 && { 'www-authenticate': 'Basic realm="GitHub"' }) },
});

export async function serveGit(from: World, request: IncomingMessage, url: URL, raw: Buffer): Promise<Reply> {
  const [, owner = '', name = '', service] = GIT_PATH.exec(url.pathname) ?? [];
  const located = locate(from, authenticate(from, request.headers.authorization), decodeURIComponent(owner), name);
  // Git sends its credentials only once it is asked for them.
  if (!located) return text(request.headers.authorization ? 404 : 401, 'Repository not found.');
  const { world, repo, by } = located;
  if (url.href.endsWith('git-receive-pack') && !mayPushTo(world, by, repo)) {
    if (by.token === 'anonymous') return text(401, 'Pushing needs a user.');
    return text(403, `Permission to ${repo.owner}/${repo.name}.git denied to ${by.account.login}.`);
  }
  const body = request.headers['content-encoding'] === 'gzip' ? gunzipSync(raw) : raw;
  const updates = service === 'git-receive-pack' ? requestedUpdates(repo, body) : [];
  const obstacle = updates.map((update) => pushObstacle(world, by, update)).find(Boolean);
  const reply = await runBackend(world, repo, body, {
    PATH_INFO: `/${service}`,
    QUERY_STRING: url.search.slice(1),
    REQUEST_METHOD: request.method,
    CONTENT_TYPE: request.headers['content-type'],
    GIT_PROTOCOL: request.headers['git-protocol'] as string | undefined,
    SANDBOX_OBSTACLE: obstacle,
  });
  if (!obstacle) recordAccepted(world, by, updates, reply.body);
  return reply;
}

function requestedUpdates(repo: Repo, body: Buffer): RefUpdate[] {
  const updates: RefUpdate[] = [];
  for (let at = 0; at < body.length; ) {
    const length = Number.parseInt(body.toString('latin1', at, at + 4), 16);
    if (!length) break;
    const [before, after = '', ref = ''] = body.toString('utf8', at + 4, at + length).split(/[ \0\n]/);
    if (before !== 'shallow') updates.push({ repo, ref, after });
    at += length;
  }
  return updates;
}

function recordAccepted(world: World, by: Caller, updates: RefUpdate[], report: Buffer): void {
  for (const update of updates) {
    const path = join(update.repo.dir, update.ref);
    const written = existsSync(path) && readFileSync(path, 'utf8').trim() === update.after;
    if (update.after === ZERO ? report.includes(`ok ${update.ref}\n`) : written) push(world, by, update);
  }
}

async function runBackend(world: World, repo: Repo, body: Buffer, variables: NodeJS.ProcessEnv): Promise<Reply> {
  const dir = writeToDisk(world, repo);
  const hook = join(dir, 'hooks', 'pre-receive');
  if (!existsSync(hook)) {
    mkdirSync(join(dir, 'hooks'), { recursive: true });
    writeFileSync(hook, HOOK, { mode: 0o755 });
  }
  const env = { ...gitEnvironment, ...variables, GIT_PROJECT_ROOT: dir, GIT_HTTP_EXPORT_ALL: '1' };
  const args = [...CONFIG.flatMap((setting) => ['-c', setting]), 'http-backend'];
  const child = spawn('git', args, { env, stdio: ['pipe', 'pipe', 'ignore'] });
  // Git may refuse a request, and say so, before it has read all of it.
  child.stdin.on('error', () => {}).end(body);
  const [output] = await Promise.all([buffer(child.stdout), once(child, 'close')]);
  const split = output.indexOf('\r\n\r\n');
  const lines = output.toString('latin1', 0, split).split('\r\n');
  const { status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.toLowerCase().split(': ')));
  return { status: Number.parseInt(status, 10), headers, body: output.subarray(split + 4) };
}
