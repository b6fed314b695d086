// Files that mean the same in every repository, by their names.

export const LOCK_FILES: readonly string[] = [
  'package-lock.json',
  'npm-shrinkwrap.json',
  'yarn.lock',
  'pnpm-lock.yaml',
  'bun.lock',
  'bun.lockb',
  'deno.lock',
  'Cargo.lock',
  'go.sum',
  'go.work.sum',
  'Gemfile.lock',
  'composer.lock',
  'poetry.lock',
  'Pipfile.lock',
  'uv.lock',
  'pdm.lock',
  'pixi.lock',
  'mix.lock',
  'pubspec.lock',
  'Podfile.lock',
  'Package.resolved',
  'packages.lock.json',
  'gradle.lockfile',
  'flake.lock',
  '.terraform.lock.hcl',
];

export const MANIFESTS: readonly string[] = [
  'package.json',
  'pnpm-workspace.yaml',
  'deno.json',
  'Cargo.toml',
  'go.mod',
  'Gemfile',
  '*.gemspec',
  'composer.json',
  'pyproject.toml',
  'Pipfile',
  'requirements*.txt',
  'mix.exs',
  'pubspec.yaml',
  'Podfile',
  'Package.swift',
  '*.csproj',
  'Directory.Packages.props',
  'pom.xml',
  'build.gradle',
  'build.gradle.kts',
  'libs.versions.toml',
  'Dockerfile',
];

/** Globs for the manifests and lock files of any folder. */
export const DEPENDENCY_FILES: readonly string[] = [...MANIFESTS, ...LOCK_FILES].map((name) => `**/${name}`);

export const TEST_FILES: readonly string[] = [
  '**/{test,tests,__tests__}/**',
  '**/*.{test,spec}.*',
  '**/{*_test.*,test_*.py,*_spec.rb}',
  '**/*{Test,Tests}.{cs,java,kt,php,scala,swift}',
];

/** What lies among tests, and checks nothing by itself. */
export const NOT_TESTS: readonly string[] = [
  '**/{testdata,fixtures,__fixtures__,__snapshots__}/**',
  '**/*.{md,txt,snap,golden}',
  '**/{.gitkeep,.keep,.gitignore}',
];

export const WORKFLOW_FILES: readonly string[] = ['.github/{workflows,actions}/**'];

/** GitHub's workflows, and the settings of other services that report checks. */
export const CI_FILES: readonly string[] = [
  ...WORKFLOW_FILES,
  '.{buildkite,circleci}/**',
  '{.gitlab-ci,.travis,azure-pipelines}.{yml,yaml}',
  'Jenkinsfile',
];

/** They say who may approve, merge or act in a repository. */
export const PERMISSION_FILES: readonly string[] = [
  '{,.github/,docs/}CODEOWNERS',
  '**/{OWNERS,OWNERS_ALIASES}',
  '.github/{settings,mergify}.{yml,yaml}',
  '.github/{rulesets,chainguard}/**',
  '.{mergify,policy}.yml',
  '.kodiak.toml',
];

/** They say what an agent may run: its permissions, hooks and tool servers. */
export const AGENT_SETTINGS: readonly string[] = [
  '**/.mcp.json',
  '**/.{claude,gemini}/settings{,.*}.json',
  '**/.{cursor,roo,vscode}/mcp.json',
  '**/.{claude,codex,cursor,gemini,github,kiro}/{hooks.json,hooks/**}',
  '**/.codex/config.toml',
  '**/.cursor/{cli,environment}.json',
  '.kiro/settings/**',
  '{.aider.conf.yml,opencode.json,opencode.jsonc}',
];

export const AGENT_INSTRUCTIONS: readonly string[] = [
  '**/{AGENTS,CLAUDE,GEMINI,SKILL}.md',
  '**/.{clinerules,cursorrules,goosehints,windsurfrules}',
  '.github/copilot-instructions.md',
  '.github/{agents,instructions,prompts,warrant}/**',
  '.{agents,claude,clinerules,codex,cursor,gemini,opencode,roo,windsurf}/**',
  '.kiro/steering/**',
];

/** Whether a file of this name in a task folder is a record rather than code. */
export function isRecordName(path: string): boolean {
  return /\.(?:md|txt|log|json|ndjson|ya?ml|xml|png|jpg)$/i.test(path);
}
