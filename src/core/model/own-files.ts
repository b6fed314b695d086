// The files that `warrant init` and `warrant upgrade` write, besides the policy.
import { ACTION_FOLDER } from './policy.ts';
import { WITNESS_WORKFLOW } from './witness.ts';

export const AGENTS_PATH = 'AGENTS.md';

export const OWN_WORKFLOWS = {
  gate: '.github/workflows/warrant.yml',
  relay: '.github/workflows/warrant-review-relay.yml',
  schedule: '.github/workflows/warrant-schedule.yml',
  witness: WITNESS_WORKFLOW,
} as const;

/** The copy on the base judges its successor, so a release that adds a name here needs more than an admin's approval. */
export const COPY_FILES = {
  manifest: `${ACTION_FOLDER}/action.yml`,
  loader: `${ACTION_FOLDER}/index.cjs`,
  /** No formatter or linter knows this extension, so none opens it. Node's `require` takes it for CommonJS. */
  bundle: `${ACTION_FOLDER}/index.vendored`,
  licences: `${ACTION_FOLDER}/LICENSES.txt`,
  attributes: `${ACTION_FOLDER}/.gitattributes`,
} as const;
