import { ProbotOctokit } from 'probot';
import { expect, test } from 'vitest';
import { appRequester, installationRequester } from '../../../src/shells/app/requesters.ts';
import { octokitTransport } from '../../../src/sources/github/transport.ts';

function answering(status: number, body: string | null) {
  const fetch = async () => new Response(body, { status, headers: { 'content-type': 'application/json' } });
  return new ProbotOctokit().request.defaults({ request: { hook: null, fetch } });
}

const ASK = { method: 'GET', url: '/repos/acme/demo' };

test.each([
  ['JSON', 200, '{"name":"é"}', { name: 'é' }],
  ['JSON after a BOM', 200, '\ufeff[1]', [1]],
  ['JSON that is cut short', 200, '{"name":', '{"name":'],
  ['no content', 204, null, ''],
  ['a refusal', 403, '{"message":"no"}', { message: 'no' }],
])('a reply with %s reads alike for the App and an installation', async (_, status, body, data) => {
  for (const requester of [appRequester, installationRequester]) {
    expect(await octokitTransport(requester(answering(status, body), 'secret'))(ASK)).toMatchObject({ status, data });
  }
});

test("a delivery's id beyond 2^53 stays exact", async () => {
  const reply = await octokitTransport(appRequester(answering(200, '[{"id":9007199254740993}]'), 'secret'))(ASK);
  expect(reply.data).toEqual([{ id: 9007199254740993n }]);
});
