// What a checkout concludes from a release's stored files, with no GitHub.
import path from 'node:path';
import { type Files, writeFiles } from '../support/files.ts';
import { readJson, warrant, warrantJson, warrantOutput } from './checkout.ts';
import { APPROVAL, PLAN, type Release, RUN, TASK_ID } from './releases.ts';
import { withFolder, withRepository } from './repository.ts';
import { verdictFacts } from './verdict-facts.ts';

export type Reading = (checkout: string, release: Release) => Promise<object>;

function withChange<T>({ base, change }: Release, edits: Files, use: (cwd: string) => Promise<T>): Promise<T> {
  return withRepository(base, { change: { ...change, ...edits } }, use);
}

async function checked(checkout: string, cwd: string, ...args: string[]) {
  const verdict = await warrantJson(checkout, ['check', ...args], { cwd });
  return { exit: verdict.exit, ...verdictFacts(verdict) };
}

const exitCodes: Reading = (checkout, release) =>
  withChange(release, {}, async (cwd) => {
    const exitOf = async (...args: string[]) => (await warrant(checkout, ['check', ...args], { cwd })).exit;
    const exits = {
      waiting: await exitOf(),
      waitingWithStrict: await exitOf('--strict'),
      unknownBase: await exitOf('--base', 'nowhere'),
      unknownFlag: await exitOf('--no-such-flag'),
    };
    writeFiles(cwd, { 'src/unplanned.mjs': 'export {};\n' });
    return { ...exits, obstructed: await exitOf() };
  });

const taskFolder: Reading = (checkout, release) =>
  withChange(release, {}, async (cwd) => ({
    shown: await warrantJson(checkout, ['show', TASK_ID], { cwd }),
    verdict: await checked(checkout, cwd),
  }));

const signedApproval: Reading = (checkout, release) => {
  const signed = release.text('signed-approval.json');
  return withChange(release, { [APPROVAL]: signed }, async (cwd) => {
    const asSigned = await checked(checkout, cwd);
    writeFiles(cwd, { [APPROVAL]: JSON.stringify({ ...JSON.parse(signed), approved_at: '2020-01-01T00:00:00Z' }) });
    return { asSigned, edited: (await checked(checkout, cwd)).gates.plan_approval };
  });
};

const repeatedRun: Reading = (checkout, release) =>
  withChange(release, { [RUN]: null }, async (cwd) => {
    await warrantOutput(checkout, ['verify', TASK_ID], { cwd });
    const { passed, plan_digest, change_digest, profile, criteria } = readJson(cwd, RUN);
    return { passed, plan_digest, change_digest, profile, criteria };
  });

/** Each form of the plan is read beside the approval that the release wrote for those bytes. */
const savedPlans: Reading = (checkout, release) =>
  withChange(release, {}, async (cwd) => {
    const readings: Record<string, object> = {};
    for (const [form, { base64, approval }] of Object.entries<any>(release.json('saved-plans.json'))) {
      writeFiles(cwd, { [PLAN]: Buffer.from(base64, 'base64'), [APPROVAL]: approval });
      const shown = await warrantJson(checkout, ['show', TASK_ID], { cwd });
      const { current, plan_hash } = shown.approval;
      readings[form] = { plan_digest: shown.plan_digest, current, plan_hash, goal: shown.goal, exit: shown.exit };
    }
    return readings;
  });

const policyGlobs: Reading = (checkout, release) =>
  withRepository(release.base, { change: {} }, async (cwd) => {
    const readings: Record<string, object> = {};
    for (const file of release.json('glob-paths.json')) {
      writeFiles(cwd, { [file]: 'new\n' });
      const { mode, size, gates } = await checked(checkout, cwd);
      readings[file] = { mode, sized: size.files, paired: gates.paired, checks: gates.checks };
      writeFiles(cwd, { [file]: null });
    }
    return readings;
  });

const initPolicies: Reading = async (checkout, release) => {
  const readingOf = (file: string) =>
    withChange({ ...release, base: { ...release.base, '.github/warrant.yml': release.text(file) } }, {}, (cwd) =>
      checked(checkout, cwd),
    );
  return { plain: await readingOf('init-policy.yml'), presets: await readingOf('init-policy-presets.yml') };
};

const seal: Reading = (checkout, release) =>
  withFolder(async (folder) => {
    const audit = (file: string) => warrantJson(checkout, ['audit', file, '--key', release.path('seal.pub')]);
    const envelope = release.json('seal.json');
    const statement = Buffer.from(envelope.payload, 'base64').toString().replaceAll('reviewer-a', 'reviewer-b');
    writeFiles(folder, {
      'edited.json': JSON.stringify({ ...envelope, payload: Buffer.from(statement).toString('base64') }),
    });
    const { exit, valid } = await audit(path.join(folder, 'edited.json'));
    return { asSealed: await audit(release.path('seal.json')), edited: { exit, valid } };
  });

export const LOCAL_READINGS: Record<string, Reading> = {
  'exit-codes': exitCodes,
  'task-folder': taskFolder,
  'signed-approval': signedApproval,
  'repeated-run': repeatedRun,
  'saved-plans': savedPlans,
  'policy-globs': policyGlobs,
  'init-policies': initPolicies,
  seal,
};
