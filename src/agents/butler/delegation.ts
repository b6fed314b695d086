import type { Intent } from '../../core/model/intent.ts';
import { isAbove, type Mode } from '../../core/model/mode.ts';
import { POLICY_PATH, type Policy } from '../../core/model/policy.ts';
import type { IntentRoute } from '../../generated/policy.ts';

export type Delegation = { route: IntentRoute | null; because: string };

/** Whether the work goes to a Maid at all. */
export function decide(policy: Policy, intent: Intent, mode: Mode): Delegation {
  const route = policy.intent_maid_routes[intent];
  if (!route) {
    return {
      route: null,
      because: `\`intent_maid_routes\` in the base's ${POLICY_PATH} has no route for \`${intent}\`.`,
    };
  }
  const limit = route.direct_up_to;
  if (limit && !isAbove(mode, limit)) {
    return {
      route: null,
      because: `The work is ${mode}, and \`direct_up_to\` leaves work up to ${limit} to the Brain.`,
    };
  }
  return { route, because: `The work is ${mode}, and \`${intent}\` has a route.` };
}
