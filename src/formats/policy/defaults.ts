import type { ExemptRule, Floor } from '../../generated/policy.ts';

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

const MANIFESTS: readonly string[] = [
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

export const DEFAULT_FLOORS: readonly Floor[] = [
  {
    mode: 'standard',
    paths: [
      '.github/warrant.yml',
      '.github/warrant/**',
      '.github/workflows/**',
      '**/{.gitattributes,CODEOWNERS,AGENTS.md,CLAUDE.md}',
      '**/auth/**',
      '**/security/**',
    ],
  },
  { mode: 'high_risk', paths: ['**/migrations/**'] },
];

export const DEFAULT_SIZE_IGNORE: string[] = [
  'docs/**/*.md',
  '**/{test,tests,__tests__}/**',
  '**/*.{test,spec}.*',
  '**/*_test.*',
];

export const DEFAULT_EXEMPT: ExemptRule[] = [
  {
    authors: ['dependabot[bot]', 'renovate[bot]'],
    paths: [...[...MANIFESTS, ...LOCK_FILES].map((name) => `**/${name}`), '.github/workflows/**'],
  },
];

export const DEFAULT_LABELS = {
  approved: 'brain:approved',
  plan_approved: 'brain:plan-approved',
  hold: 'brain:hold',
  emergency: 'brain:emergency',
} as const;
