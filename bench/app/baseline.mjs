// A Probot app that makes the requests in $REQUESTS for each event, reads together and then writes, and decides nothing.
import { Probot, ProbotOctokit, Server } from 'probot';

const { env } = process;
const waves = JSON.parse(env.REQUESTS);
const server = new Server({
  host: env.HOST,
  port: Number(env.PORT),
  Probot: Probot.defaults({
    appId: env.APP_ID,
    privateKey: env.PRIVATE_KEY,
    secret: env.WEBHOOK_SECRET,
    baseUrl: env.WARRANT_API_URL,
    // With its throttle on, Probot would leave a second between writes.
    Octokit: ProbotOctokit.defaults((options) => ({
      ...options,
      throttle: { enabled: false },
      retry: { enabled: false },
    })),
  }),
});

await server.load((app, { addHandler }) => {
  addHandler((request, response) => request.url === '/healthz' && !!response.end('{"pending":0}'));
  app.on('pull_request', async ({ octokit, payload }) => {
    const [owner, name] = payload.repository.full_name.split('/');
    const send = ({ method, path, body }) =>
      octokit.request({
        method,
        url: path.replace('/acme/demo/', `/${owner}/${name}/`),
        data: body?.variables ? { ...body, variables: { ...body.variables, name } } : body,
      });
    for (const wave of waves) await Promise.all(wave.map(send));
  });
});
await server.start();
