// The steps that put a runner's programs on GitHub's machine.

/** Each action with its commit and the version that the commit has. */
const PINS = {
  'actions/setup-dotnet': ['a98b56852c35b8e3190ac28c8c2271da59106c68', 'v6.0.0'],
  'actions/setup-go': ['b7ad1dad31e06c5925ef5d2fc7ad053ef454303e', 'v7.0.0'],
  'actions/setup-java': ['b6effb05e454b25005698d916606bdc6ffcbf961', 'v5.7.0'],
  'actions/setup-node': ['820762786026740c76f36085b0efc47a31fe5020', 'v7.0.0'],
  'actions/setup-python': ['5fda3b95a4ea91299a34e894583c3862153e4b97', 'v7.0.0'],
  'astral-sh/setup-uv': ['20cfd1bf945f4377ade1205e4dbc17946fc9a30d', 'v10.0.1'],
  'denoland/setup-deno': ['667a34cdef165d8d2b2e98dde39547c9daac7282', 'v2.0.4'],
  'oven-sh/setup-bun': ['0c5077e51419868618aeaa5fe8019c62421857d6', 'v2.2.0'],
  'taiki-e/install-action': ['ba47c86ac325773530516bb756137ac718732518', 'v2.86.5'],
} as const;

type Inputs = Record<string, string | boolean>;

export type ToolchainStep = { run: string } | { uses: string; version: string; with?: Inputs };

export function action(name: keyof typeof PINS, inputs?: Inputs): ToolchainStep {
  const [commit, version] = PINS[name];
  return { uses: `${name}@${commit}`, version, with: inputs };
}
