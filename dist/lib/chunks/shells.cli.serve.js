import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
import{d as e}from"./probot.get-private-key.dist-bundle.index.shared.js";import"./trust.seal.keys.shared.js";import"./core.text.decode.shared.js";import"./core.model.limits.shared.js";import"./system.hash.shared.js";import"./core.model.problem.shared.js";import"./runtime.shared.js";var i=`
Settings come from the environment:
  APP_ID                         the GitHub App's id
  PRIVATE_KEY, PRIVATE_KEY_PATH  its private key, or the file that holds it
  WEBHOOK_SECRET                 its webhook secret
  HOST, PORT                     where to listen (default: localhost, 3000)
  GHE_HOST, GHE_PROTOCOL         a GitHub Enterprise Server
  WARRANT_API_URL                the API's whole address, in place of those two
  REDIS_URL                      a durable queue that instances share (default: in this process)
  WARRANT_CONCURRENCY            evaluations at once (default: 16)
  WARRANT_CACHE_MIB              memory for git objects (default: 64)
  WARRANT_RECOVERY_MINUTES       time between looks at all open pull requests; 0 for no recovery (default: 60)
  WARRANT_LEASE_SECONDS          silence after which an instance's work is taken over (default: 30)
  WARRANT_SEAL_KEY               an Ed25519 private key in PEM, to seal each verdict into its check run
  WARRANT_SEAL_KEY_PATH          the file that holds it
  LOG_LEVEL                      default: info

Routes: POST /api/github/webhooks, and GET /healthz, /readyz and /metrics.`;function n(t){t.description("Run the GitHub App").addHelpText("after",i).action(async()=>{let o=e(process.env),{serve:a}=await import("./shells.app.server.js");await a(o)})}export{n as define};
