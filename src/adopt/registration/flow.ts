// GitHub's manifest flow: a page posts the manifest to GitHub, which sends the browser back with a code for the key.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { finished } from 'node:stream/promises';
import { problemsOf, WarrantError } from '../../core/model/problem.ts';
import { sha256 } from '../../system/hash.ts';
import { convert, howToStartOver, SpentCode } from './conversion.ts';
import { manifestOf, type Registration } from './manifest.ts';
import type { SavedApp } from './next-steps.ts';
import { donePage, problemPage, startPage } from './pages.ts';
import { cannotSave, reserveSecretFile } from './secret-file.ts';

export interface FlowRequest extends Registration {
  folder: string;
  /** 0 for any free one. */
  port: number;
  signal: AbortSignal;
  onListening(startUrl: string): void;
  /** For a failure after which the flow can still finish. */
  onSetback(error: unknown): void;
}

interface PageReply {
  status: number;
  html: string;
  /** What ends the flow, once the page is sent. */
  end?: SavedApp | SpentCode;
}

const HOST = '127.0.0.1';
const RETURN_PATH = '/created';
const HOUR_MS = 3_600_000;
const HEADERS = { 'content-type': 'text/html; charset=utf-8', 'cache-control': 'no-store', 'x-frame-options': 'DENY' };
const USE_PRINTED = 'Open the address that the command printed in your terminal. It is still waiting.';

function isSame(given: string | null, secret: string): boolean {
  return sha256(given ?? '') === sha256(secret);
}

async function listen(server: Server, port: number): Promise<string> {
  await once(server.listen(port, HOST), 'listening').catch(({ code }: NodeJS.ErrnoException) => {
    const cause = `The set-up page cannot be served on ${HOST}:${port} (${code}).`;
    throw new WarrantError({ cause, fix: 'Give --port a free port, or leave it out.' });
  });
  return `http://${HOST}:${(server.address() as AddressInfo).port}`;
}

async function fetchAndSave(request: FlowRequest, code: string): Promise<SavedApp> {
  const file = reserveSecretFile(request.folder);
  try {
    const { app, settings } = await convert(request, code);
    try {
      return { ...app, file: file.save(settings) };
    } catch (error) {
      throw new SpentCode(cannotSave(request.folder, error, howToStartOver(request)).problems);
    }
  } catch (error) {
    file.discard();
    throw error;
  }
}

async function redeem(request: FlowRequest, code: string): Promise<PageReply> {
  try {
    const app = await fetchAndSave(request, code);
    return { status: 200, html: donePage(app), end: app };
  } catch (error) {
    const html = problemPage("The App's key was not saved", problemsOf(error));
    if (error instanceof SpentCode) return { status: 502, html, end: error };
    request.onSetback(error);
    return { status: 503, html };
  }
}

/** Gives null if the signal ended it. A key that is on its way is saved even then. */
export async function registerApp(request: FlowRequest): Promise<SavedApp | null> {
  const { folder, signal } = request;
  reserveSecretFile(folder).discard();
  const server = createServer();
  const origin = await listen(server, request.port);
  // The start page holds the state, so its own address must be out of reach of other users and of web pages.
  const [startPath, state] = [`/${randomBytes(16).toString('hex')}`, randomBytes(16).toString('hex')];
  let redeeming: Promise<PageReply> | undefined;

  async function replyTo(target: string): Promise<PageReply> {
    const [path = '', query] = target.split('?');
    const parameters = new URLSearchParams(query);
    if (isSame(path, startPath))
      return { status: 200, html: startPage(request, manifestOf(request, origin + RETURN_PATH), state, folder) };
    if (path !== RETURN_PATH)
      return { status: 404, html: problemPage('Not found', [{ cause: 'There is no such page.', fix: USE_PRINTED }]) };
    const [code, isOurs] = [parameters.get('code') ?? '', isSame(parameters.get('state'), state)];
    if (!isOurs || !/^[\w-]+$/.test(code)) {
      const fault = isOurs ? "without GitHub's code" : 'with a wrong or missing state';
      const hint = isOurs ? '' : " The state is a random value that ties GitHub's answer to this run of the command.";
      const refusal = new WarrantError({ cause: `A request ${fault} was refused.${hint}`, fix: USE_PRINTED });
      request.onSetback(refusal);
      return {
        status: isOurs ? 400 : 403,
        html: problemPage('This request is not part of your set-up', refusal.problems),
      };
    }
    // A reload must not spend the code twice.
    redeeming ??= redeem(request, code);
    const reply = await redeeming;
    if (!reply.end) redeeming = undefined;
    return reply;
  }

  let timer: NodeJS.Timeout | undefined;
  await new Promise<unknown>((end) => {
    timer = setTimeout(end, HOUR_MS);
    signal.addEventListener('abort', end);
    server.on('request', async ({ url = '' }, response) => {
      const reply = await replyTo(url);
      await finished(response.writeHead(reply.status, HEADERS).end(reply.html)).catch(() => {});
      if (reply.end) end(null);
    });
    request.onListening(origin + startPath);
  });
  clearTimeout(timer);
  server.close().closeAllConnections();
  const outcome = (await redeeming)?.end;
  if (outcome instanceof SpentCode) throw outcome;
  if (outcome || signal.aborted) return outcome ?? null;
  throw new WarrantError({
    cause: 'An hour has passed, which is all that GitHub allows. Nothing was saved.',
    fix: howToStartOver(request),
  });
}
