import { isMaid } from '../approvals/people.ts';
import type { Snapshot } from '../model/snapshot.ts';

const ACCOUNT =
  /^(copilot|(copilot|copilot-swe-agent|claude|chatgpt-codex-connector|devin-ai-integration|cursor|google-labs-jules)\[bot\]|cursor ?agent|noreply@anthropic\.com)$/i;
const BRANCH = /^(agents?|ai|aider|claude|codex|copilot|cursor|devin|gemini|goose|jules|kiro|openhands|warrant)\//i;
const TRAILER = /^(co-authored-by|generated-by|assisted-by):/i;
const PRODUCT = /\b(aider|claude|codex|copilot|cursor|devin|gemini|goose|jules|kiro|openhands|warrant)\b/i;

/** Whether an account is a known coding agent's, or is named after one. */
export function isAgentAccount(login: string): boolean {
  return ACCOUNT.test(login) || PRODUCT.test(login);
}

/** Best effort: an agent that leaves no account, trailer or branch prefix is not seen. */
function showsAnAgent(snapshot: Pick<Snapshot, 'policy' | 'origin'>): boolean {
  const { origin } = snapshot;
  const accounts = [origin.author, ...origin.commits.flatMap((commit) => commit.authors)];
  const lines = origin.commits.flatMap((commit) => commit.message.split('\n'));
  return (
    accounts.some((account) => ACCOUNT.test(account) || isMaid(snapshot, account)) ||
    BRANCH.test(origin.branch) ||
    lines.some((line) => TRAILER.test(line.trim()) && PRODUCT.test(line))
  );
}

/** The policy asks only agents for a plan, and none is seen. */
export function isSparedAPlan(snapshot: Pick<Snapshot, 'policy' | 'origin'>): boolean {
  return snapshot.policy.require_plan === 'agents' && !showsAnAgent(snapshot);
}
