import { AGENT_COMMANDS, AGENT_SETTINGS, CI_FILES, DEPENDENCY_FILES, HOOK_FILES } from '../../core/model/file-kinds.ts';
import type { PolicyValues } from '../../core/model/policy.ts';
import { TEST_PATHS } from '../../core/model/test-files.ts';
import { PRESETS } from '../../generated/presets.ts';
import { DEFAULT_TASK_ROOTS } from '../task/layouts.ts';

/** The lowest layer of every policy: what no preset changes, and the preset `full`. */
export const DEFAULTS: PolicyValues = {
  preset: 'full',
  enforcement: 'block',
  result_name: 'shared',
  require_plan: 'always',
  brains: ['role:write'],
  maids: [],
  self_approval: false,
  contributors_may_approve: true,
  code_owners: 'off',
  request_reviews: false,
  settle_seconds: 10,
  delay_hours: 24,
  signers: {},
  require_signature: false,
  rules: [],
  checks: [],
  paired: [],
  exempt: [
    {
      authors: ['dependabot[bot]', 'renovate[bot]'],
      paths: [
        ...DEPENDENCY_FILES,
        '.github/workflows/**',
        '**/action.{yml,yaml}',
        '**/{,.}devcontainer.json',
        '.pre-commit-config.yaml',
        '.circleci/config.yml',
      ],
    },
    { authors: ['pre-commit-ci[bot]'], paths: ['.pre-commit-config.yaml'] },
  ],
  canonical: [],
  banned_words: [],
  verification_profiles: {},
  witness: null,
  test_paths: [...TEST_PATHS],
  min_diff_coverage: null,
  maid_registry: {},
  intent_maid_routes: {},
  task_roots: DEFAULT_TASK_ROOTS,
  labels: {
    approved: 'brain:approved',
    plan_approved: 'brain:plan-approved',
    hold: 'brain:hold',
    emergency: 'brain:emergency',
  },
  floors: [
    {
      mode: 'standard',
      paths: [
        '.github/warrant.yml',
        '.github/warrant/**',
        '**/{.gitattributes,CODEOWNERS,AGENTS.md,CLAUDE.md}',
        '**/auth/**',
        '**/security/**',
        ...CI_FILES,
        ...AGENT_SETTINGS,
        ...AGENT_COMMANDS,
        ...HOOK_FILES,
      ],
    },
    { mode: 'high_risk', paths: ['**/migrations/**'] },
  ],
  ...PRESETS.full,
};
