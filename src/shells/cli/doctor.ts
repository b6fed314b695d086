import type { Command } from 'commander';
import { diagnose } from '../../adopt/doctor/diagnose.ts';
import { hasProblems } from '../../adopt/doctor/finding.ts';
import { diagnosisText } from '../../adopt/doctor/text.ts';
import { openProject, type Project } from '../../adopt/setup/project.ts';
import { repositoryName } from '../../adopt/setup/remote.ts';
import { orThrow } from '../../core/model/problem.ts';
import type { GitHub } from '../../sources/github/client.ts';
import { connect, findToken } from '../../sources/github/connect.ts';
import { formatOption } from './options.ts';
import { OBSTRUCTED, print, printJson } from './output.ts';

interface DoctorOptions {
  repo?: string;
  app?: boolean;
  format: 'text' | 'json';
}

const HELP = `
It reads the working tree's policy and workflows, and with GITHUB_TOKEN or GH_TOKEN the repository's settings.
An admin's token sees the most. It changes nothing.

Exit status:
  0  no problem in what could be checked
  1  problems were found
  2  it could not run`;

function clientFor(project: Project, repo?: string): GitHub | string {
  const name = repositoryName(project, repo, process.env.GITHUB_API_URL);
  if (repo === undefined && !name.ok) return 'no remote points to GitHub (name the repository with --repo)';
  const repository = orThrow(name);
  return findToken() ? connect(repository) : 'there is no GITHUB_TOKEN or GH_TOKEN';
}

async function doctor({ repo, app = false, format }: DoctorOptions): Promise<void> {
  const project = await openProject(process.cwd());
  const diagnosis = await diagnose({ project, github: clientFor(project, repo), app });
  if (format === 'json') printJson(diagnosis);
  else print(diagnosisText(diagnosis));
  if (hasProblems(diagnosis)) process.exitCode = OBSTRUCTED;
}

export function define(command: Command): void {
  command
    .description('Find what would leave the gate useless or stuck')
    .option('--repo <owner/repo>', "the repository on GitHub (default: the remote's)")
    .option('--app', 'the App publishes the result, so no workflow has to')
    .addOption(formatOption())
    .addHelpText('after', HELP)
    .action(doctor);
}
