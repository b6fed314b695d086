import { appPrivateKey, WEBHOOK_SECRET } from '../../server/auth.ts';
import { addToken, botOf } from '../../state/accounts.ts';
import { type Delivery, found, INSTALLATION_ID, iso, ORG, Refusal, type World } from '../../state/model.ts';
import { budgetOf } from '../../state/rate-limit.ts';
import { appJson, FOUNDED, ownerJson, repoJson } from '../json/repos.ts';
import { type Call, created, cursorPaged, ok, paged, type Routes } from '../route.ts';

const REDELIVERY_SECONDS = 3 * 24 * 3600;
const succeeded = ({ status }: Delivery) => status >= 200 && status < 400;
const keptDeliveries = (world: World) => world.deliveries.filter(({ at }) => world.now() - at <= REDELIVERY_SECONDS);

function installationJson(world: World): object {
  const url = `${world.url}/app/installations/${INSTALLATION_ID}`;
  const { id, slug, permissions, events = [] } = world.app;
  // The description asks for an enterprise's fields as well as a user's.
  const account = { ...ownerJson(world, ORG), name: ORG, slug: ORG, created_at: FOUNDED, updated_at: FOUNDED };
  return {
    id: INSTALLATION_ID,
    app_id: id,
    app_slug: slug,
    permissions,
    events,
    repository_selection: 'all',
    account,
    target_id: 2,
    target_type: 'Organization',
    single_file_name: null,
    html_url: url,
    access_tokens_url: `${url}/access_tokens`,
    repositories_url: `${world.url}/installation/repositories`,
    created_at: FOUNDED,
    updated_at: FOUNDED,
    suspended_at: null,
    suspended_by: null,
  };
}

function deliveryJson(delivery: Delivery): object {
  const { id, event, at, status, redelivery } = delivery;
  return {
    id,
    guid: event.id,
    event: event.name,
    action: event.action ?? null,
    delivered_at: iso(at),
    redelivery,
    duration: 0,
    status: succeeded(delivery) ? 'OK' : status ? `Invalid HTTP Response: ${status}` : 'failed to connect to host',
    status_code: status,
    installation_id: INSTALLATION_ID,
    repository_id: event.payload.repository.id,
  };
}

function checkInstallation({ params }: Call): void {
  if (Number(params.installation_id) !== INSTALLATION_ID) throw new Refusal(404, 'Not Found');
}

const readDelivery = ({ world, params }: Call) =>
  found(keptDeliveries(world).find(({ id }) => id === Number(params.delivery_id)));

export const appRoutes: Routes = {
  'GET /app': ({ world }) => ok({ ...appJson(world, world.app), installations_count: 1 }),
  // Whatever was registered, the key is that of the sandbox's one App.
  'POST /app-manifests/{code}/conversions': ({ world, params }) => {
    const registration = found(
      world.registrations.find(
        ({ code, at, converted }) => code === params.code && !converted && world.now() - at <= 3600,
      ),
    );
    registration.converted = true;
    const secrets = { client_secret: 'sandbox-client-secret', webhook_secret: WEBHOOK_SECRET, pem: appPrivateKey() };
    return created({
      ...appJson(world, world.app),
      name: registration.manifest.name,
      client_id: 'Iv1.sandbox',
      ...secrets,
    });
  },
  'GET /app/installations': (call) => paged(call, [call.world], installationJson),
  'GET /app/installations/{installation_id}': (call) => {
    checkInstallation(call);
    return ok(installationJson(call.world));
  },
  'GET ~/installation': ({ world }) => ok(installationJson(world)),
  'POST /app/installations/{installation_id}/access_tokens': (call) => {
    const { world, body, params } = call;
    const added = world.callers.get(`installation-${params.installation_id}`);
    if (!added) checkInstallation(call);
    const [account, permissions] = [botOf(world, world.app.slug), body.permissions ?? world.app.permissions];
    const { token } = addToken(world, {
      token: added?.token ?? `ghs_sandbox${world.nextId()}`,
      account,
      app: account.app,
      permissions,
    });
    return created({ token, expires_at: iso(world.now() + 3600), permissions, repository_selection: 'all' });
  },
  'GET /installation/repositories': (call) => {
    if (!call.by.permissions) throw new Refusal(403, 'You must authenticate with an installation access token.');
    const worlds = call.world.worlds.filter(({ repo }) => repo === (call.by.home ?? repo));
    const wrap = (repositories: unknown[]) => ({
      total_count: worlds.length,
      repository_selection: 'all',
      repositories,
    });
    const toJson = (world: World) => ({
      ...repoJson(world, world.repo),
      open_issues_count: world.pulls.filter(({ state }) => state === 'open').length,
    });
    return paged(call, worlds, toJson, wrap);
  },
  'GET /app/hook/deliveries': (call) => {
    const { status } = call.query;
    const deliveries = keptDeliveries(call.world).filter(
      (entry) => !status || succeeded(entry) === (status === 'success'),
    );
    return cursorPaged(call, 'cursor', deliveries.reverse(), deliveryJson);
  },
  'GET /app/hook/deliveries/{delivery_id}': (call) => {
    const delivery = readDelivery(call);
    const request = { headers: { 'X-GitHub-Event': delivery.event.name }, payload: delivery.event.payload };
    return ok({ ...deliveryJson(delivery), request, response: { headers: null, payload: null } });
  },
  'POST /app/hook/deliveries/{delivery_id}/attempts': (call) => {
    call.world.onRedeliver(readDelivery(call).event);
    return { status: 202, body: {} };
  },
  'GET /rate_limit': ({ world, by }) => {
    const [core, graphql, search] = ['core', 'graphql', 'search'].map((resource) => budgetOf(world, by, resource));
    return ok({ resources: { core, graphql, search }, rate: core });
  },
};
