import { amount } from './support/figures.ts';
import { BARE_NODE, ROUNDS, race, warrant } from './support/measure.ts';
import { inScratchFolder, makeRepository } from './support/repository.ts';

const CODE = Array.from({ length: 10 }, (_, index) => `src/part-${index}.ts`);
const PLAN = [
  '# Plan\n\nMode: standard\n\n## Goal\n\nEach part reports its number.\n\n## Acceptance Criteria\n',
  ...CODE.map((_, index) => `- AC-${index + 1}: part ${index} reports its number`),
  '\n## Files\n',
  ...CODE.map((path) => `- \`${path}\``),
].join('\n');

async function measure(cwd: string): Promise<string> {
  makeRepository(cwd, {
    main: {
      '.github/warrant.yml': 'modes: { standard: { fix_loop_cap: 4 } }\n',
      '.github/warrant/contracts/phases/execute.md': 'Build what the plan says.\n',
    },
    change: { 'docs/working/TASK-1/plan.md': PLAN, ...Object.fromEntries(CODE.map((path) => [path, 'export {};\n'])) },
  });
  const prompt = {
    ...warrant(cwd, 'prompt', 'TASK-1', '--phase', 'execute', '--model', 'claude_sonnet'),
    statuses: [0],
  };
  const ms = await race({ bare: BARE_NODE, prompt });
  return (
    `\`warrant prompt\` on a change of ${CODE.length} files with a policy and an override takes ` +
    `${amount(ms.prompt, 'ms')}, and \`node -e 0\` ${amount(ms.bare, 'ms')}. Medians of ${ROUNDS} runs.`
  );
}

export function run(): Promise<string> {
  return inScratchFolder(measure);
}
