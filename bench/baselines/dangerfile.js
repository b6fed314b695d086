// One file and one label. Danger provides these globals.
const { danger, fail, message } = globalThis;

if (!danger.git.created_files.some((path) => path.endsWith('/plan.md'))) fail('The plan is missing.');
else if (!danger.github.issue.labels.some(({ name }) => name === 'brain:approved')) fail('The label is missing.');
else message('The change has its plan and its label.');
