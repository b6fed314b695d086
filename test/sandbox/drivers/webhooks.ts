import { createHmac } from 'node:crypto';
import PQueue from 'p-queue';
import { WEBHOOK_SECRET } from '../server/auth.ts';
import type { GitHubEvent, World } from '../state/model.ts';

const TIMEOUT_MS = 10_000;

/** Posts one signed webhook and gives the status, or 0 where there was no answer. */
export async function postWebhook(
  url: string,
  event: Pick<GitHubEvent, 'id' | 'name' | 'payload'>,
  secret = WEBHOOK_SECRET,
): Promise<number> {
  const body = JSON.stringify(event.payload);
  const headers = {
    'content-type': 'application/json',
    'x-github-event': event.name,
    'x-github-delivery': event.id,
    'x-hub-signature-256': `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`,
  };
  try {
    const response = await fetch(url, { method: 'POST', headers, body, signal: AbortSignal.timeout(TIMEOUT_MS) });
    await response.arrayBuffer();
    return response.status;
  } catch {
    return 0;
  }
}

export function isForApp({ app }: World, { name, action, payload }: GitHubEvent): boolean {
  if (action === 'rerequested' || action === 'requested_action') return payload[name].app.id === app.id;
  if (name.startsWith('installation')) return true;
  // An app that may write checks is subscribed to them without asking.
  return (name.startsWith('check_') && app.permissions.checks === 'write') || (app.events?.includes(name) ?? true);
}

/** Sends each event to the next of `targets` in turn, as a load balancer would. A failure is not retried. */
export function createWebhooks(world: World) {
  const targets: string[] = [];
  const queue = new PQueue({ concurrency: 8 });
  let turn = 0;
  const log = (event: GitHubEvent, status: number, redelivery: boolean) =>
    world.deliveries.push({ id: world.nextId(), event, at: world.now(), status, redelivery });

  function lose(event: GitHubEvent): void {
    if (isForApp(world, event)) log(event, 0, false);
  }

  function send(event: GitHubEvent, redelivery = false): void {
    if (targets.length === 0) lose(event);
    else if (isForApp(world, event)) {
      queue.add(async () => {
        const target = targets[turn++ % targets.length];
        log(event, target ? await postWebhook(target, event) : 0, redelivery);
      });
    }
  }

  return { targets, queue, send, lose };
}
