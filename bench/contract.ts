import { stringify } from 'yaml';
import { amount } from './support/figures.ts';
import { jsonFrom, ROUNDS, race, warrant } from './support/measure.ts';
import { inScratchFolder, makeRepository, manyFiles } from './support/repository.ts';

const FILES = 3000;
const EACH_KIND = 25;
const FOLDER = 'docs/working/TASK-1';
const PLAN = '## Goal\n\nAdd the parts.\n\n## Acceptance Criteria\n\n- AC-1: they load\n\n## Files\n\n- `packages/`\n';

function clauses<T>(make: (index: number) => T): T[] {
  return Array.from({ length: EACH_KIND }, (_, index) => make(index));
}

/** Every clause has globs, and every file must be found among the allowed ones. */
const CONTRACT = stringify({
  transition_contract: {
    actor: { type: 'tool', role: 'Executor' },
    transition: { current_state: 'There are no parts', desired_state: 'There are parts' },
    contract: {
      allowed_operations: clauses((index) => `create packages/p${index}/**/*.ts`),
      forbidden_operations: clauses((index) => `delete packages/p${index}/**`),
      invariants: clauses((index) => ({ invariant: 'It stays', unchanged: [`**/*.kind${index}.json`] })),
      stop_conditions: clauses((index) => ({ condition: 'It must change', paths: [`packages/*/db${index}/**`] })),
    },
    warrant_required: {},
    uncertainty_handling: {},
    projection_required: {},
    obstruction_handling: {},
  },
});

async function measure(cwd: string): Promise<string> {
  const code = manyFiles(FILES, (index) => [
    `packages/p${index % EACH_KIND}/src/part-${index}.ts`,
    `export const part = ${index};\n`,
  ]);
  makeRepository(cwd, {
    main: { 'README.md': 'Parts\n' },
    plain: { [`${FOLDER}/plan.md`]: PLAN, ...code },
    contract: { [`${FOLDER}/contract.yml`]: CONTRACT },
  });
  const [plain, contract] = [warrant(cwd, 'check', '--head', 'plain'), warrant(cwd, 'check', '--head', 'contract')];
  const { tasks } = await jsonFrom<{ tasks: [{ clauses: { field: string; status: string }[] }] }>(contract);
  const held = tasks[0].clauses.filter(
    ({ field, status }) => field.startsWith('contract.') && status === 'held',
  ).length;
  if (held !== 4 * EACH_KIND) throw new Error(`Only ${held} clauses were held.`);
  const ms = await race({ plain, contract });
  return (
    `\`warrant check\` on ${amount(FILES)} files takes ${amount(ms.plain, 'ms')}, and ${amount(ms.contract, 'ms')} ` +
    `with a contract of ${held} clauses, each with a glob. Medians of ${ROUNDS} runs.`
  );
}

export function run(): Promise<string> {
  return inScratchFolder(measure);
}
