import { readCommit } from '../../git/commits.ts';
import { demand } from '../../state/accounts.ts';
import { found, invalid, iso } from '../../state/model.ts';
import { addRuleset, isProtected, rulesFor } from '../../state/protection.ts';
import { fullName, tipOf } from '../../state/refs.ts';
import { commitJson } from '../json/repos.ts';
import { type Call, created, noContent, ok, paged, type Routes } from '../route.ts';

const administer = ({ by }: Call, level = 'write') => demand(by, `administration:${level}`, 'admin');
const withId = (items: any[], id: string) => found(items.find((item) => item.id === Number(id)));

function update(call: Call, items: any[], id: string): object {
  administer(call);
  return Object.assign(withId(items, id), call.body, { updated_at: iso(call.world.now()) });
}

/** A fork has branches, and no rules. */
export const branchRoutes: Routes = {
  'GET ~/branches/{branch}': ({ world, by, repo, url, params: { branch } }) => {
    demand(by, 'contents:read');
    const commit = commitJson(world, readCommit(world.store, found(tipOf(repo, branch), 'Branch not found')));
    const classic = repo === world.repo ? world.protections.get(branch) : undefined;
    const required_status_checks = classic?.required_status_checks ?? {
      enforcement_level: 'off',
      contexts: [],
      checks: [],
    };
    return ok({
      name: branch,
      commit,
      protected: repo === world.repo && isProtected(world, branch),
      _links: { self: url.href, html: url.href },
      protection: { enabled: Boolean(classic), required_status_checks },
      protection_url: `${url}/protection`,
    });
  },
};

export const ruleRoutes: Routes = {
  // The list leaves out each ruleset's rules and conditions.
  'GET ~/rulesets': (call) =>
    paged(call, call.world.rulesets, ({ rules, conditions, bypass_actors, ...summary }) => summary),
  'GET ~/rulesets/{ruleset_id}': ({ world, params }) => ok(withId(world.rulesets, params.ruleset_id)),
  'POST ~/rulesets': (call) => {
    administer(call);
    if (call.world.rulesets.some(({ name }) => name === call.body.name)) throw invalid('Name must be unique');
    return created(addRuleset(call.world, call.body));
  },
  'PUT ~/rulesets/{ruleset_id}': (call) => ok(update(call, call.world.rulesets, call.params.ruleset_id)),
  'DELETE ~/rulesets/{ruleset_id}': (call) => {
    administer(call);
    const { rulesets } = call.world;
    rulesets.splice(rulesets.indexOf(withId(rulesets, call.params.ruleset_id)), 1);
    return noContent;
  },
  'GET ~/rules/branches/{branch}': (call) => paged(call, rulesFor(call.world, call.params.branch), (rule) => rule),
  'GET ~/branches': (call) => {
    const { world, url } = call;
    const wanted = url.searchParams.get('protected');
    const branches = [...world.repo.refs]
      .filter(([ref]) => ref.startsWith('refs/heads/'))
      .map(([ref, sha]) => ({ name: ref.slice('refs/heads/'.length), commit: { sha, url: url.href } }))
      .map((branch) => ({ ...branch, protected: isProtected(world, branch.name) }))
      .filter((branch) => wanted === null || String(branch.protected) === wanted);
    return paged(call, branches, (branch) => branch);
  },
  'GET ~/branches/{branch}/protection': (call) => {
    administer(call, 'read');
    return ok(found(call.world.protections.get(call.params.branch), 'Branch not protected'));
  },
  'PUT ~/branches/{branch}/protection': (call) => {
    administer(call);
    const url = call.url.href;
    const wanted = call.body.required_status_checks;
    const listed = wanted?.checks ?? wanted?.contexts.map((context: string) => ({ context }));
    const checks = listed?.map(({ context, app_id = null }: any) => ({ context, app_id }));
    const contexts = checks?.map(({ context }: any) => context);
    const protection = {
      url,
      enforce_admins: { url, enabled: Boolean(call.body.enforce_admins) },
      required_status_checks: checks && { url, contexts_url: url, strict: wanted.strict, contexts, checks },
    };
    call.world.protections.set(call.params.branch, protection);
    return ok(protection);
  },
  'GET ~/actions/policies': (call) => {
    administer(call, 'read');
    const all = call.world.actionsPolicies;
    return paged(
      call,
      all,
      (policy) => policy,
      (policies) => ({ total_count: all.length, policies }),
    );
  },
  'GET ~/actions/policies/{policy_id}': (call) => {
    administer(call, 'read');
    return ok(withId(call.world.actionsPolicies, call.params.policy_id));
  },
  'POST ~/actions/policies': (call) => {
    administer(call);
    const { world, body } = call;
    const policy = {
      id: world.nextId(),
      target: 'actions',
      source_type: 'Repository',
      source: fullName(world.repo),
      ...body,
    };
    world.actionsPolicies.push(policy);
    return created(policy);
  },
  'DELETE ~/actions/policies/{policy_id}': (call) => {
    administer(call);
    const { actionsPolicies } = call.world;
    actionsPolicies.splice(actionsPolicies.indexOf(withId(actionsPolicies, call.params.policy_id)), 1);
    return noContent;
  },
  'PUT ~/actions/policies/{policy_id}': (call) => ok(update(call, call.world.actionsPolicies, call.params.policy_id)),
};
