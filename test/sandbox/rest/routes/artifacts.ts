import { demand } from '../../state/accounts.ts';
import { type Artifact, found, iso, Refusal, type World } from '../../state/model.ts';
import { suiteOfRun } from '../../state/workflow-runs.ts';
import { apiUrl } from '../json/repos.ts';
import { type Call, noContent, paged, type Reply, type Routes } from '../route.ts';

const KEPT_SECONDS = 90 * 86_400;
const LINK_SECONDS = 60;

const hasExpired = (world: World, { expired, at }: Artifact) => expired || world.now() >= at + KEPT_SECONDS;

function artifactJson(world: World, artifact: Artifact): object {
  const { id, suite, name, size, digest, at } = artifact;
  const url = `${apiUrl(world)}/actions/artifacts/${id}`;
  return {
    id,
    node_id: `ART_${id}`,
    name,
    size_in_bytes: size,
    digest,
    url,
    archive_download_url: `${url}/zip`,
    expired: hasExpired(world, artifact),
    created_at: iso(at),
    updated_at: iso(at),
    expires_at: iso(at + KEPT_SECONDS),
    workflow_run: { id: suite.run?.id, repository_id: world.repo.id, head_sha: suite.sha },
  };
}

const artifactOf = ({ world, params }: Call) =>
  found(world.artifacts.find(({ id }) => id === Number(params.artifact_id)));

function list(call: Call): Reply {
  const { world, by, params, query } = call;
  demand(by, 'actions:read');
  const run = params.run_id && suiteOfRun(world, params.run_id);
  const own = world.artifacts.filter(({ suite, name }) => suite === (run ?? suite) && name === (query.name ?? name));
  if (query.direction !== 'asc') own.reverse();
  const wrap = (artifacts: unknown[]) => ({ total_count: own.length, artifacts });
  return paged(call, own, (artifact) => artifactJson(world, artifact), wrap);
}

export const artifactRoutes: Routes = {
  'GET ~/actions/artifacts': list,
  'GET ~/actions/runs/{run_id}/artifacts': list,
  'GET ~/actions/artifacts/{artifact_id}/{archive_format}': (call) => {
    const { world, by, params } = call;
    demand(by, 'actions:read');
    const artifact = found(params.archive_format === 'zip' ? artifactOf(call) : null);
    if (hasExpired(world, artifact)) throw new Refusal(410, 'Artifact has expired');
    const location = `${world.storageUrl}/stored/${artifact.id}?until=${world.now() + LINK_SECONDS}`;
    return { status: 302, headers: { location } };
  },
  'DELETE ~/actions/artifacts/{artifact_id}': (call) => {
    demand(call.by, 'actions:write', 'write');
    call.world.artifacts.splice(call.world.artifacts.indexOf(artifactOf(call)), 1);
    return noContent;
  },
};
