import { askSandbox, type Reply, type ReplyServer, serveReplies } from '../support/replies.ts';

export interface Call {
  /** The name that the caller used for the repository. */
  repository?: string;
  method: string;
  path: string;
  body?: { query?: string; variables?: { name?: string } };
}

export function isWrite({ method, path }: Call): boolean {
  return method !== 'GET' && path.startsWith('/repos/');
}

/**
 * Asks the sandbox each question once, and gives that reply ever after. So the pull request always looks unjudged.
 * `acme/demo-1`, `acme/demo-2` and so on all stand for `acme/demo`.
 */
export async function recordedApi(sandboxUrl: string, onCall: (call: Call) => void): Promise<ReplyServer> {
  const recordings = new Map<string, Promise<Reply>>();
  const server = await serveReplies(async (question) => {
    const body: Call['body'] = JSON.parse(question.body || 'null') ?? undefined;
    const repository = body?.variables?.name ?? /demo-\d+/.exec(question.path)?.[0];
    if (body?.variables) body.variables.name = 'demo';
    const [method, path] = [question.method, question.path.replace(/demo-\d+/, 'demo')];
    const key = `${method} ${path} ${body?.query ? JSON.stringify(body) : ''}`;
    if (!recordings.has(key))
      recordings.set(key, askSandbox(sandboxUrl, server.url, { ...question, path, body: JSON.stringify(body) }));
    const reply = await (recordings.get(key) as Promise<Reply>);
    onCall({ repository, method, path, body });
    return reply;
  });
  return server;
}
