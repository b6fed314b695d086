import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { contractScaffold, INSTALLED_SCHEMA } from '../contract/scaffold.ts';
import { joinPath } from '../model/files.ts';
import { MODES, type Mode, parseMode } from '../model/mode.ts';
import type { Policy } from '../model/policy.ts';
import { WarrantError } from '../model/problem.ts';
import type { Task } from '../model/task.ts';
import { openTask, openWorkspace, type Workspace } from '../snapshot/local-task.ts';
import { writeWhole } from '../system/write-whole.ts';
import { CONTRACT, PLAN } from '../task/file-names.ts';
import { plangate } from '../task/layouts/plangate.ts';
import { templatesFor } from '../task/templates.ts';
import { expandGlob, hasWildcard } from '../text/glob.ts';
import { printable } from '../text/printable.ts';
import { listOf, shellWord, shorten } from '../text/words.ts';
import { print, warn } from './output.ts';

interface NewOptions {
  mode?: string;
  contract?: boolean;
  base?: string;
}

const HELP = `
It writes a plan, and a template for each review and record that the mode asks for. A file that exists is
never overwritten, so run it again with a higher mode to add what that mode needs.

Examples:
  warrant new TASK-0042
  warrant new fix-login --mode light
  warrant new TASK-0042 --contract`;

function refuseBadId(id: string): void {
  if (id === 'archive') {
    throw new WarrantError({ cause: 'The folder `archive` is kept for finished tasks.', fix: 'Choose another id.' });
  }
  if (/^[^.\s-].{0,99}$/u.test(id) && !/[/\\:*?<>|\p{Cc}]|\.\.|[.\s]$/u.test(id)) return;
  throw new WarrantError({
    cause: `"${shorten(id, 60)}" cannot be a task's id, which must be the name of one folder.`,
    fix: 'Use up to 100 letters, digits, hyphens and underscores, with no slash or "..", as in TASK-0042.',
  });
}

function modeOf(word: string): Mode {
  const mode = parseMode(word);
  if (mode) return mode;
  throw new WarrantError({ cause: `"${shorten(word, 60)}" is not a mode.`, fix: `Use ${listOf(MODES, 5, 'or')}.` });
}

function rootForNewTasks({ task_roots }: Policy): string {
  const roots = task_roots.flatMap((root) => expandGlob(root.replace(/\/$/, ''))).filter((root) => !hasWildcard(root));
  const root = roots.includes(plangate.root) ? plangate.root : roots[0];
  if (root !== undefined) return root;
  throw new WarrantError({
    cause: "None of the policy's `task_roots` is a plain folder, so there is no one place for a new task.",
    fix: `Start the task's ${PLAN} where it belongs and run this again, or add a plain folder to \`task_roots\`.`,
  });
}

function existingTask(workspace: Workspace, id: string): Promise<Task | null> {
  return openTask(workspace, id).catch((error: unknown) => {
    if (error instanceof WarrantError) return null;
    throw error;
  });
}

function namesIn(folder: string): string[] {
  return existsSync(folder) && statSync(folder).isDirectory()
    ? readdirSync(folder).map((name) => name.toLowerCase())
    : [];
}

async function scaffold(id: string, options: NewOptions): Promise<void> {
  refuseBadId(id);
  const asked = options.mode === undefined ? null : modeOf(options.mode);
  const workspace = await openWorkspace({ cwd: process.cwd(), base: options.base });
  const { repository, policy } = workspace;
  const task = await existingTask(workspace, id);
  const mode = asked ?? task?.declaredMode ?? 'standard';
  const folder = task?.path ?? joinPath(rootForNewTasks(policy), id);
  const present = namesIn(join(repository.root, folder));
  // Another layout's plan is written by that layout's own tool.
  if (task && task.layout !== plangate.name) present.push(PLAN);

  const rules = policy.modes[mode];
  const needsContract = (options.contract || rules.gates.contract === true) && !present.includes(CONTRACT);
  const exists = (path: string): boolean => existsSync(join(repository.root, path));
  const contract = needsContract ? contractScaffold(folder, mode, exists(INSTALLED_SCHEMA)) : {};
  const templates = Object.entries({ ...templatesFor(id, mode, rules), ...contract });
  const files = templates
    .filter(([name]) => !present.includes(name) && !exists(joinPath(folder, name)))
    .map(([name, text]) => [joinPath(folder, name), text]);
  writeWhole(repository.root, Object.fromEntries(files));

  for (const [path = ''] of files) print(`Created ${printable(path)}`);
  if (task) print(`Kept the files that ${printable(folder)} already had.`);
  if (task?.declaredMode && task.declaredMode !== mode) {
    warn(`${task.planPath} still declares ${task.declaredMode}. Change its mode line to ${mode}.`);
  }
  const next = policy.modes[mode].gates.plan_approval
    ? `have a Brain run \`warrant approve ${shellWord(id)}\``
    : 'make the change and run `warrant check`';
  const documents = listOf([PLAN, ...(needsContract ? [CONTRACT] : [])].map((name) => joinPath(folder, name)));
  if (!task) print(printable(`Next: fill in ${documents}, then ${next}.`));
  if (rules.gates.plan_first === true) {
    print(`In ${mode} the plan comes first: push no code until it is merged, or approved on its pull request.`);
  }
}

export function define(command: Command): void {
  command
    .description('Start a task folder with the files that its mode needs')
    .argument('<task>', "the task's id, which names its folder")
    .option('--mode <mode>', `${listOf(MODES, 5, 'or')} (default: the plan's own, or standard)`)
    .option('--contract', 'add a transition contract, as critical does by itself')
    .option('--base <ref>', 'the branch whose policy applies (default: origin/HEAD, main, then master)')
    .addHelpText('after', HELP)
    .action(scaffold);
}
