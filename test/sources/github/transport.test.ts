import { ProbotOctokit } from 'probot';
import { expect, test } from 'vitest';
import { octokitTransport } from '../../../src/sources/github/transport.ts';

function answering(status: number, body: string | null) {
  const fetch = async () => new Response(body, { status, headers: { 'content-type': 'application/json' } });
  const request: any = new ProbotOctokit().request.defaults({ request: { hook: null, fetch } });
  return octokitTransport({ request });
}

const ASK = { method: 'GET', url: '/repos/acme/demo' };

test.each([
  ['JSON', 200, '{"name":"é"}', { name: 'é' }],
  ['JSON after a BOM', 200, '\ufeff[1]', [1]],
  ['JSON that is cut short', 200, '{"name":', '{"name":'],
  ['no content', 204, null, ''],
  ['a refusal', 403, '{"message":"no"}', { message: 'no' }],
])("a reply with %s is read through the App's Octokit", async (_, status, body, data) => {
  expect(await answering(status, body)(ASK)).toMatchObject({ status, data });
});

test("a delivery's id beyond 2^53 stays exact", async () => {
  const reply = await answering(200, '[{"id":9007199254740993}]')(ASK);
  expect(reply.data).toEqual([{ id: 9007199254740993n }]);
});
