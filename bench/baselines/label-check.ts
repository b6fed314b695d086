// The least that a gate on the Actions toolkit can do: one request, for a label.
import { getInput, setFailed, setOutput } from '@actions/core';
import { context, getOctokit } from '@actions/github';

async function checkLabel(): Promise<void> {
  const { issues } = getOctokit(getInput('github-token')).rest;
  const { data } = await issues.listLabelsOnIssue({ ...context.repo, issue_number: context.issue.number });
  if (data.some(({ name }) => name === 'brain:approved')) setOutput('conclusion', 'clear');
  else setFailed('The label is missing.');
}

checkLabel().catch(setFailed);
