import { type Caller, found, Refusal, type World } from '../state/model.ts';
import { fullName } from '../state/refs.ts';
import { locate, worldWithId } from '../state/repositories.ts';
import { replyProblem, requestProblem } from './openapi.ts';
import type { Reply } from './route.ts';
import { appRoutes } from './routes/apps.ts';
import { artifactRoutes } from './routes/artifacts.ts';
import { commentRoutes } from './routes/comments.ts';
import { contentRoutes } from './routes/contents.ts';
import { gitRoutes } from './routes/git.ts';
import { issueRoutes } from './routes/issues.ts';
import { labelRoutes } from './routes/labels.ts';
import { peopleRoutes } from './routes/people.ts';
import { pullRoutes } from './routes/pulls.ts';
import { resultRoutes } from './routes/results.ts';
import { branchRoutes, ruleRoutes } from './routes/rules.ts';
import { runRoutes } from './routes/runs.ts';

export type RestRequest = { by: Caller; method: string; url: URL; body?: unknown; accept?: string };

const MAY_HOLD_SLASHES = ['path', 'ref', 'basehead', 'branch', 'tree_sha'];
// A fork has git data of its own. Pull requests, results and rules belong to its parent.
const onForks = { ...gitRoutes, ...contentRoutes, ...branchRoutes };
const onParent = {
  ...appRoutes,
  ...artifactRoutes,
  ...commentRoutes,
  ...issueRoutes,
  ...labelRoutes,
  ...peopleRoutes,
  ...pullRoutes,
  ...resultRoutes,
  ...ruleRoutes,
  ...runRoutes,
};

const routes = Object.entries({ ...onForks, ...onParent })
  .map(([key, handle]) => {
    const [method, template = ''] = key.replace('~', '/repos/{owner}/{repo}').split(' ');
    const source = template.replace(/\/\{(\w+)}/g, (_, name) => {
      if (name === 'path') return '(?:/(?<path>.*))?';
      return `/(?<${name}>${MAY_HOLD_SLASHES.includes(name) ? '.+' : '[^/]+'})`;
    });
    const literals = template.split('/').filter((part) => !part.startsWith('{')).length;
    return { method, template, pattern: new RegExp(`^${source}$`), literals, handle, servesForks: key in onForks };
  })
  .sort((a, b) => b.literals - a.literals);

export const withoutPrefix = (path: string) => path.replace(/^\/api(\/v3(?=\/)|(?=\/graphql$))/, '');

export function refusalReply({ status, message, extra }: Refusal): Reply {
  return { status, body: { message, errors: extra.errors, status: String(status) }, headers: extra.headers };
}

export function dispatch(world: World, request: RestRequest): Reply {
  try {
    return answer(world, request);
  } catch (error) {
    if (error instanceof Refusal) return refusalReply(error);
    throw error;
  }
}

/** An old name answers with the repository's address by id. */
function redirect({ repo }: World, method: string, url: URL): Reply {
  const location = url.href.replace(/\/repos\/[^/]+\/[^/?]+/, `/repositories/${repo.id}`);
  const [status, message] = method === 'GET' ? [301, 'Moved Permanently'] : [307, 'Temporary Redirect'];
  return { status, body: { message, url: location }, headers: { location } };
}

function answer(from: World, { by: caller, method, url, body, accept = '' }: RestRequest): Reply {
  const path = withoutPrefix(url.pathname).replace(
    /^\/repositories\/(\d+)/,
    (_, id) => `/repos/${fullName(found(worldWithId(from, Number(id))).repo)}`,
  );
  const violation = (status: number, problem: string) => {
    from.violate(`${method} ${path}: ${problem}`);
    return new Refusal(status, problem);
  };
  const route = routes.find((candidate) => candidate.method === method && candidate.pattern.test(path));
  if (!route) throw violation(404, 'Not Found: the sandbox has no such route.');
  if (
    /^\/app(\/|$)/.test(path) !== (caller.token === 'jwt') &&
    path !== '/rate_limit' &&
    !path.endsWith('/installation')
  ) {
    throw new Refusal(401, caller.token === 'jwt' ? 'Bad credentials' : 'A JSON web token could not be decoded');
  }
  const groups = Object.entries(route.pattern.exec(path)?.groups ?? {});
  const params = Object.fromEntries(groups.map(([name, value]) => [name, decodeURIComponent(value ?? '')]));
  const query = Object.fromEntries(url.searchParams);
  const { world, repo, by, renamed } = params.repo
    ? found(locate(from, caller, params.owner as string, params.repo))
    : { world: from, repo: from.repo, by: caller, renamed: false };
  if (renamed) return redirect(world, method, url);
  if (repo !== world.repo && !route.servesForks) throw new Refusal(404, 'Not Found');

  const badRequest = world.validate && requestProblem(method, route.template, query, body);
  if (badRequest) throw violation(422, `Invalid request: ${badRequest}`);
  const reply = route.handle({ world, by, repo, url, params, query, body: body ?? {}, accept });
  if (!world.validate || Buffer.isBuffer(reply.body)) return reply;
  // GitHub sends kinds of issue event that its own description of this list leaves out.
  const checked = route.template.endsWith('{issue_number}/events')
    ? '/repos/{owner}/{repo}/issues/{issue_number}/timeline'
    : route.template;
  const badReply = replyProblem(method, checked, reply.status, reply.body);
  if (badReply) throw violation(500, `The sandbox's reply breaks GitHub's description: ${badReply}`);
  return reply;
}
