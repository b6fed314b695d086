// Counts the requests of `warrant overview` on the sandbox, where the App has judged every pull request.
import { type Sandbox, startSandbox } from '../test/sandbox/index.ts';
import { amount, atMost, section } from './support/figures.ts';
import { runOnce, warrant } from './support/measure.ts';

const [REPOSITORIES, OPEN, MERGED] = [10, 20, 10];
const LATENCY_MS = 100;
const POLICY = '.github/warrant.yml';

async function fill(repository: Sandbox): Promise<void> {
  const pulls: number[] = [];
  for (let index = 0; index < OPEN + MERGED; index += 1) {
    repository.as('agent').commit(`fix-${index}`, { [`notes-${index}.txt`]: 'A note.\n' });
    pulls.push(await repository.as('agent').open(`fix-${index}`));
  }
  repository.advance(60);
  for (const pull of pulls.slice(OPEN)) await repository.as('reviewer-a').label(pull, 'brain:approved');
  await repository.idle();
  for (const pull of pulls.slice(OPEN)) await repository.as('owner').merge(pull);
  await repository.idle();
}

export async function run(): Promise<string> {
  const github = await startSandbox({ with: 'app', validate: false, files: { [POLICY]: 'version: 1\n' } });
  try {
    await fill(github);
    for (let index = 1; index < REPOSITORIES; index += 1)
      await fill(github.addRepo(`service-${index}`, { files: { [POLICY]: 'extends: acme/demo\n' } }));
    github.requests.length = 0;
    github.faults.latency = LATENCY_MS;
    const env = { GITHUB_API_URL: github.url, GITHUB_TOKEN: 'owner' };
    const { ms, stdout } = await runOnce({
      ...warrant('.', 'overview', 'acme', '--format', 'json'),
      env,
      statuses: [0],
    });
    const { waiting, merged } = JSON.parse(stdout);
    const known = [...waiting, ...merged].filter(({ no_data: lack }) => lack === null).length;
    if (known !== REPOSITORIES * (OPEN + MERGED) || merged.length !== REPOSITORIES * MERGED)
      throw new Error(`Only ${known} pull requests were read, ${merged.length} of them merged.`);
    const { length: requests } = github.requests;
    const method =
      `\`warrant overview\` of ${REPOSITORIES} repositories that share one parent, each with ${OPEN} open and ` +
      `${MERGED} merged pull requests, makes ${requests} requests. With ${LATENCY_MS} ms added to each, one run ` +
      `takes ${amount(ms, 'ms')}.`;
    return section([method], [atMost('Requests', requests, REPOSITORIES * 5)]);
  } finally {
    await github.close();
  }
}
