import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { gateStatus, HANDOFF, RIGHT, record, SpawningProject, TASK, WRONG } from '../agents/butler/project.ts';
import { tempDir } from '../support/repo.ts';

const GEMINI = path.resolve(process.env.WARRANT_TOOLS ?? '', 'npm/node_modules/.bin/gemini');
const FAILURE = 'expected 5, got 6';

/** Off: everything that would talk to anything but the model server. */
const SETTINGS = {
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  tools: { useRipgrep: false },
  security: { auth: { selectedType: 'gemini-api-key' } },
};

const call = (name: string, args: object) => ({ functionCall: { name, args } });

/** The model gets the sum wrong until it is shown the failure. */
function nextMove(contents: { parts: object[] }[]) {
  const moves = JSON.stringify(contents).includes(FAILURE)
    ? [
        call('replace', { file_path: 'src/add.js', instruction: 'Add.', old_string: 'a * b', new_string: 'a + b' }),
        call('run_shell_command', { command: 'node check.js' }),
      ]
    : [
        call('write_file', { file_path: 'src/add.js', content: WRONG }),
        call('write_file', { file_path: 'README.md', content: 'Outside the scope.\n' }),
        call('write_file', { file_path: `${TASK}/handoff.md`, content: HANDOFF }),
      ];
  const made = contents.flatMap(({ parts }) => parts).filter((part) => 'functionResponse' in part).length;
  return moves[made] ?? { text: 'Done.' };
}

/** It is also the proxy for every other host, so a request for one is recorded and goes nowhere. */
async function startModel() {
  const unexpected: string[] = [];
  const server = http.createServer(async (request, response) => {
    const body = await text(request);
    if (!request.url?.startsWith('/v1beta/models/') || !request.url.includes(':streamGenerateContent')) {
      unexpected.push(`${request.method} ${request.url}`);
      return void response.writeHead(400).end();
    }
    const candidate = {
      content: { role: 'model', parts: [nextMove(JSON.parse(body).contents)] },
      finishReason: 'STOP',
    };
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(`data: ${JSON.stringify({ candidates: [candidate] })}\n\n`);
  });
  server.on('connect', (request, socket) => {
    unexpected.push(`CONNECT ${request.url}`);
    socket.destroy();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, unexpected };
}

test('Gemini CLI fails verification once, is briefed with the failure, and returns a candidate', async () => {
  expect(fs.existsSync(GEMINI), 'Set WARRANT_TOOLS to a folder whose npm/ has @google/gemini-cli.').toBe(true);
  const model = await startModel();
  const home = tempDir();
  fs.mkdirSync(path.join(home, '.gemini'));
  fs.writeFileSync(path.join(home, '.gemini/settings.json'), JSON.stringify(SETTINGS));
  const env = {
    GEMINI_API_KEY: 'dummy',
    GOOGLE_GEMINI_BASE_URL: model.url,
    HTTP_PROXY: model.url,
    HTTPS_PROXY: model.url,
    NO_PROXY: '127.0.0.1',
  };
  const trial = { adoption: 'research', execution_profile: 'gemini_cli_trial' };
  const project = new SpawningProject({
    kind: 'gemini',
    command: [GEMINI],
    model: 'gemini-2.5-pro',
    env: Object.keys(env),
    timeout_seconds: 120,
    ...trial,
  });
  Object.assign(project.env, env, { HOME: home });

  const result = await project.run('--execution-profile', 'gemini_cli_trial');
  expect(result.outcome, result.stderr).toBe('completion_candidate');
  expect(result.attempts).toMatchObject([
    { obstructions: [{ code: 'verification_failed' }], refusals: ["README.md is not in the plan's file list."] },
    { passed: true, refusals: [] },
  ]);
  expect(record(result, 2, 'prompt.md')).toContain(FAILURE);
  expect(project.show(result.branch, 'src/add.js')).toBe(RIGHT);
  expect(gateStatus(project.check('--head', result.branch), 'acceptance')).toBe('pass');
  expect(model.unexpected).toEqual([]);
}, 300_000);
