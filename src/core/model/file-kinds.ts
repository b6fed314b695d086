// Files that mean the same in every repository, by their names.
import { baseName, joinPath, parentOf } from './files.ts';

/** A name has at most one star. */
const LOCK_FILES: readonly string[] = [
  // JavaScript
  ...[
    'package-lock.json',
    'npm-shrinkwrap.json',
    'yarn.lock',
    'pnpm-lock.yaml',
    'shrinkwrap.yaml',
    'bun.lock',
    'bun.lockb',
    'deno.lock',
    'vlt-lock.json',
  ],
  // Python
  ...[
    'poetry.lock',
    'Pipfile.lock',
    'uv.lock',
    'pdm.lock',
    'pixi.lock',
    'pylock.toml',
    'pylock.*.toml',
    'requirements*.lock',
    'requirements*_lock.txt',
    'requirements*-lock.txt',
    'requirements*.lock.txt',
    'requirements_lock_*.txt',
    'conda-lock.yml',
    'conda-lock.yaml',
    '*.conda-lock.yml',
    '*.conda-lock.yaml',
    'conda-*.lock',
    '*.py.lock',
  ],
  // Go, Rust, C and C++
  ...['go.sum', 'go.work.sum', 'Gopkg.lock', 'glide.lock', 'Cargo.lock', 'conan.lock', 'vcpkg-lock.json'],
  // Ruby, PHP and Perl
  ...['Gemfile*.lock', '*.gemfile.lock', 'gems.locked', 'composer.lock', 'symfony.lock', 'cpanfile.snapshot'],
  // Java, .NET and Unity
  ...[
    '*.lockfile',
    'dependencies.lock',
    'versions.lock',
    'maven_install.json',
    'build.sbt.lock',
    'packages.lock.json',
    'packages.*.lock.json',
    'project.lock.json',
    'paket.lock',
    'packages-lock.json',
  ],
  // Apple and Dart
  ...['Podfile.lock', 'Package.resolved', 'Cartfile.resolved', 'pubspec.lock'],
  // Other languages
  ...[
    'mix.lock',
    'rebar.lock',
    'stack.yaml.lock',
    'cabal.project.freeze',
    'renv.lock',
    'packrat.lock',
    'Manifest.toml',
    'JuliaManifest.toml',
    'Manifest-v*.toml',
    'shard.lock',
    'nimble.lock',
    'dub.selections.json',
    'spago.lock',
    '*.opam.locked',
    'luarocks.lock',
    'lake-manifest.json',
    'Scarb.lock',
    'Move.lock',
    'foundry.lock',
    'soldeer.lock',
    'wally.lock',
  ],
  // Build tools and infrastructure
  ...[
    'MODULE.bazel.lock',
    'Cargo.Bazel.lock',
    'cargo-bazel-lock.json',
    'buf.lock',
    'flake.lock',
    'devbox.lock',
    'devenv.lock',
    'mise.lock',
    'mise.*.lock',
    'spack.lock',
    'dvc.lock',
    'kcl.mod.lock',
    'lazy-lock.json',
    'Brewfile.lock.json',
    'devcontainer-lock.json',
    '.devcontainer-lock.json',
    '.terraform.lock.hcl',
    'Chart.lock',
    'helmfile.lock',
    'jsonnetfile.lock.json',
    'Berksfile.lock',
    'Policyfile.lock.json',
    'Puppetfile.lock',
    'package-lock.yml',
  ],
];

const LOCK_NAMES = new Set(LOCK_FILES);
const LOCK_NAME_ENDS = LOCK_FILES.filter((name) => name.includes('*')).map((name) => name.split('*'));

export function isLockFile(path: string): boolean {
  const name = baseName(path);
  return (
    LOCK_NAMES.has(name) ||
    LOCK_NAME_ENDS.some(([start = '', end = '']) => name.startsWith(start) && name.endsWith(end))
  );
}

/** For a lock file whose name other files have too, the manifest that must stand beside it. */
export function manifestOfLock(path: string): string | null {
  return baseName(path) === 'manifest.toml' ? joinPath(parentOf(path), 'gleam.toml') : null;
}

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

export const WORKFLOW_FILES: readonly string[] = ['.github/{workflows,actions}/**', '**/action.{yml,yaml}'];

/** GitHub's workflows, and the settings of other services that report checks. */
export const CI_FILES: readonly string[] = [
  ...WORKFLOW_FILES,
  '.github/scripts/**',
  '.{azure-pipelines,buildkite,circleci,semaphore,teamcity,tekton,woodpecker}/**',
  '{.forgejo/workflows,.gitea/workflows,.gitlab/ci}/**',
  '{appveyor,.appveyor,cloudbuild,.cirrus,.drone,.gitlab-ci,.travis,.woodpecker,azure-pipelines,bitbucket-pipelines}.{yml,yaml}',
  '**/{Jenkinsfile,Jenkinsfile.*,*.jenkinsfile}',
  '**/buildspec*.{yml,yaml}',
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

/** A link or a submodule in place of such a folder. The `?` keeps the pattern from naming all that is in the folder. */
function inPlaceOf(folders: string): string {
  return `**/.{${folders.replace(/\w(?=,|$)/g, '?')}}`;
}

// Below, a folder is named without `/**`, so that a link in its place matches too.

/** They say what an agent may run: its permissions, hooks and tool servers. */
export const AGENT_SETTINGS: readonly string[] = [
  '**/.mcp.json',
  '**/.{amp,augment,claude,factory,gemini,qwen}/settings{,.*}.json',
  '**/.{amazonq,cursor,factory,github,kilocode,roo,trae,vscode}/mcp.json',
  '**/.{copilot,windsurf}/mcp{-,_}config.json',
  '**/.{claude,clinerules,codex,cursor,factory,gemini,github,kiro,windsurf}/{hooks.json,hooks}',
  '**/.codex/{config.toml,rules}',
  '**/.{continue,devin,goose}/config.{json,ts,yaml,yml}',
  '**/.cursor/{cli,environment,worktrees}.json',
  '**/.gemini/{.env,extensions,policies}',
  '**/.opencode/{plugin,plugins,tool,tools}',
  '**/{.aider.conf.yml,.crush.json,opencode.json,opencode.jsonc}',
  '**/{.amazonq/cli-agents,.continue/mcpServers,.github/copilot,.junie/mcp,.kiro/settings}',
  '.openhands/*.sh',
  '**/.claude/*.{sh,py,js,mjs}',
  '**/.{agents,claude,codex,cursor,gemini}/scripts',
  inPlaceOf('agent,agents,amazonq,amp,augment,claude,codex,continue,copilot,cursor,devin,factory,gemini,github'),
  inPlaceOf('goose,junie,kilocode,kiro,opencode,openhands,qwen,roo,trae,windsurf'),
];

/** A plugin runs only where somebody installs it, and most edits are to its version: no floor. */
export const PLUGIN_MANIFESTS: readonly string[] = ['**/{.{claude,codex,cursor}-plugin,gemini-extension.json}'];

/** Instructions that can also hold shell commands, scripts, hooks and tool servers. */
export const AGENT_COMMANDS: readonly string[] = [
  '**/.{agents,augment,claude,cursor,factory,gemini,opencode,qwen,roo}/commands',
  '**/.{claude,continue,cursor,gemini,github,kiro,opencode,qwen}/agents',
  '**/.{agent,clinerules,kilocode,windsurf}/workflows',
  '**/{.opencode/{agent,command},.factory/droids}',
  '**/.{agent,agents,claude,codex,cursor,factory,gemini,github,opencode,qwen,roo,windsurf}/skills',
];

/** Git, an editor, a shell or a dev container runs what they say, on the machine of whoever checks them out. */
export const HOOK_FILES: readonly string[] = [
  '**/{.githooks,.husky,.lefthook}',
  '{.pre-commit-config,{,.}lefthook{,-local}}.{yml,yaml,toml,json}',
  '{.huskyrc*,.lintstagedrc*,lint-staged.config.*,.simple-git-hooks.*,.overcommit.yml}',
  '**/{.devcontainer,.devcontainer.json,.gitpod.yml,.envrc}',
  '**/.{vscode,zed}/tasks.json',
  inPlaceOf('vscode,zed'),
];

/** They can name a program or approve an agent's commands, but most edits are to spelling and format: no floor. */
export const EDITOR_SETTINGS: readonly string[] = ['**/.{vscode,zed}/settings.json', '**/*.code-workspace'];

export const AGENT_INSTRUCTIONS: readonly string[] = [
  '**/{AGENTS,CLAUDE,GEMINI,SKILL}.md',
  '**/.{clinerules,cursorrules,goosehints,windsurfrules}',
  '.github/copilot-instructions.md',
  '.github/{agents,instructions,prompts,warrant}/**',
  '.{agents,claude,clinerules,codex,cursor,gemini,opencode,roo,windsurf}/**',
  '.kiro/steering/**',
  ...AGENT_COMMANDS,
];

/** Whether a file of this name in a task folder is a record rather than code. */
export function isRecordName(path: string): boolean {
  return /\.(?:md|txt|log|json|ndjson|ya?ml|xml|png|jpg)$/i.test(path);
}

function hasEnding(...groups: string[]): (path: string) => boolean {
  const endings = new Set(groups.flatMap((group) => group.split(' ')));
  return (path) => endings.has(/\.(\w{1,16})$/.exec(path)?.[1]?.toLowerCase() ?? '');
}

/** Whether the name is that of a picture, a font, a recording, an office document or a packed archive. */
export const isMediaName: (path: string) => boolean = hasEnding(
  'png apng jpg jpeg gif webp avif heic jxl bmp ico icns cur tif tiff psd ai sketch fig xcf',
  'woff woff2 ttf ttc otf eot',
  'mp3 wav ogg opus flac m4a aac mp4 m4v mov webm avi mkv',
  'pdf docx xlsx pptx odt ods odp',
  'zip jar gz tgz bz2 xz zst br 7z',
);

const hasCodeEnding = hasEnding(
  'exe dll com sys msi scr so dylib o obj a lib ko elf efi out node wasm class dex pyc pyo pyd beam luac elc jsc scpt',
  'sh bash zsh fish ksh csh ps1 psm1 psd1 bat cmd vbs vba bas wsf hta ahk awk tcl reg',
  'js mjs cjs jsx ts mts cts tsx vue svelte astro coffee html htm css scss less',
  'py pyw pyx pth rb rake php phtml pl pm lua r jl ex exs erl clj cljs el lisp scm hs ml elm gleam',
  'c h cc cpp cxx hpp m mm s asm cu go rs zig nim d v sv vhd f f90 pas swift dart sol',
  'java kt kts scala groovy gradle jsp cs fs vb asp aspx cshtml rc sql',
  'json yml yaml toml xml svg ini cfg conf env properties strings tf hcl nix mk cmake bzl txt csv md',
);

/** Whether the name is that of code, settings, text or a program. One with no ending may be any of these. */
export function isCodeName(path: string): boolean {
  return hasCodeEnding(path) || !baseName(path).includes('.');
}
