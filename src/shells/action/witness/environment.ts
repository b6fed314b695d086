// What the pull request's code is not handed. It runs as the same user, so this is no sandbox.
const INPUTS_AND_TOKENS = /^(INPUT_.*|(GITHUB|GH)_TOKEN|ACTIONS_(RUNTIME_TOKEN|ID_TOKEN_REQUEST_.*))$/i;
/** The runner takes what is written to these files as this step's word. */
const COMMAND_FILES = /^GITHUB_(ENV|OUTPUT|PATH|STATE|STEP_SUMMARY)$/i;

/** From the process itself, since git and the hooks that a step installs inherit its environment. */
export function forgetTokens(env: NodeJS.ProcessEnv): void {
  for (const name of Object.keys(env)) if (INPUTS_AND_TOKENS.test(name)) delete env[name];
}

export function withoutCommandFiles(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !COMMAND_FILES.test(name)));
}
