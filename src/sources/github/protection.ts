// What a branch's rules ask for, from rulesets and from classic branch protection. No admin rights are needed.
import type { GitHub } from './client.ts';
import { onRefusal } from './errors.ts';
import { allPages } from './paging.ts';

export interface Protection {
  required: { context: string; appId: number | null }[];
  /** Whether some rule keeps a plain push out. Of a classic rule, only its required checks can be seen. */
  refusesPushes: boolean;
  /** Any classic rule may, by what only an admin can see of it. */
  mayRefusePushes: boolean;
  /** The branch is protected and its rulesets could not be read, so `required` may lack some. */
  hidesRulesets?: true;
}

interface BranchRule {
  type: string;
  parameters?: { required_status_checks?: { context: string; integration_id?: number }[] };
}

interface BranchReply {
  protected: boolean;
  protection?: {
    enabled?: boolean;
    required_status_checks?: { contexts?: string[]; checks?: { context: string; app_id: number | null }[] };
  };
}

const AGAINST_PUSHES = ['pull_request', 'required_status_checks', 'merge_queue', 'update', 'workflows'];

/** null when GitHub has no such branch. */
export async function readProtection(github: GitHub, branch: string): Promise<Protection | null> {
  const name = encodeURIComponent(branch);
  const [reply, rules] = await Promise.all([
    github.get<BranchReply>(`~/branches/${name}`).catch(onRefusal([404], null)),
    allPages<BranchRule>(github, `~/rules/branches/${name}`).catch(onRefusal([403, 404], null)),
  ]);
  if (!reply) return null;
  const { protection } = reply.data;
  const { contexts = [], checks = [] } = protection?.required_status_checks ?? {};
  const pinned = (id?: number | null): number | null => (id && id > 0 ? id : null);
  const byRuleset = rules?.some(({ type }) => AGAINST_PUSHES.includes(type));
  return {
    required: [
      ...(rules ?? [])
        .flatMap((rule) => rule.parameters?.required_status_checks ?? [])
        .map(({ context, integration_id: id }) => ({ context, appId: pinned(id) })),
      ...contexts.map((context) => ({
        context,
        appId: pinned(checks.find((each) => each.context === context)?.app_id),
      })),
    ],
    refusesPushes: contexts.length > 0 || (byRuleset ?? reply.data.protected),
    mayRefusePushes: protection?.enabled === true || byRuleset === true,
    ...(!rules && reply.data.protected && { hidesRulesets: true }),
  };
}

export function requires({ required }: Protection, name: string): boolean {
  return required.some(({ context }) => context === name);
}
