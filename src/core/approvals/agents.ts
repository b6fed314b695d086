import type { Snapshot } from '../model/snapshot.ts';
import { isMaid } from './people.ts';

const ACCOUNT =
  /^(copilot|(copilot|copilot-swe-agent|claude|chatgpt-codex-connector|devin-ai-integration|cursor|google-labs-jules)\[bot\]|cursor ?agent|noreply@anthropic\.com)$/i;
const BRANCH = /^(agents?|ai|aider|claude|codex|copilot|cursor|devin|gemini|goose|jules|kiro|openhands|warrant)\//i;
const TRAILER = /^(co-authored-by|generated-by|assisted-by):/i;
const PRODUCT = /\b(aider|claude|codex|copilot|cursor|devin|gemini|goose|jules|kiro|openhands|warrant)\b/i;

/** Whether an account is a known coding agent's, or is named after one. */
export function isAgentAccount(login: string): boolean {
  return ACCOUNT.test(login) || PRODUCT.test(login);
}

/** As a clause. Best effort: an agent that leaves no account, trailer or branch prefix is not seen. */
export function signOfAgent(snapshot: Pick<Snapshot, 'policy' | 'origin'>): string | null {
  const { author, branch, commits } = snapshot.origin;
  const accounts = [author, ...commits.flatMap((commit) => commit.authors)];
  const account = accounts.find((each) => ACCOUNT.test(each) || isMaid(snapshot, each));
  if (account !== undefined) return `the agent ${account} wrote it`;
  if (BRANCH.test(branch)) return `its branch starts with \`${BRANCH.exec(branch)?.[0]}\`, as an agent's does`;
  const lines = commits.flatMap((commit) => commit.message.split('\n'));
  const trailer = lines.find((line) => TRAILER.test(line.trim()) && PRODUCT.test(line));
  return trailer === undefined ? null : `a commit's trailer names the agent ${PRODUCT.exec(trailer)?.[0]}`;
}

/** The policy asks only agents for a plan, and none is seen. */
export function isSparedAPlan(snapshot: Pick<Snapshot, 'policy' | 'origin'>): boolean {
  return snapshot.policy.require_plan === 'agents' && !signOfAgent(snapshot);
}
