import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
import{a as T}from"./shells.cli.long-running.shared.js";import{b as w}from"./shells.live-run.shared.js";import{a as d,b as u}from"./shells.cli.options.shared.js";import{d as c,e as f,g as l,l as h}from"./shells.cli.output.shared.js";import{a as m}from"./core.text.printable.shared.js";import{a as p}from"./core.model.intent.shared.js";import{g as s}from"./core.text.words.shared.js";import"./core.model.policy.shared.js";import"./core.model.problem.shared.js";import"./runtime.shared.js";import{writeFileSync as g}from"node:fs";import{join as v}from"node:path";var y=500,N=["GIT_DIR","GIT_WORK_TREE","GIT_INDEX_FILE","GIT_PREFIX"],C=`
Briefs a Maid from the base's maid_registry in a separate worktree, verifies its
work, and hands back a new branch or an obstruction. The worktree is not a sandbox.

Examples:
  warrant run TASK-0042
  warrant run TASK-0042 --intent plan
  warrant run TASK-0042 --maid gemini --execution-profile gemini_cli_trial

Exit status: 0 a completion candidate, 1 any other outcome, 2 could not run,
130 Ctrl-C.`;function R(){let t=Number.NEGATIVE_INFINITY;return process.stderr.on("error",()=>{}),(e,r)=>{e==="activity"&&(!r||performance.now()-t<y)||(t=e==="activity"?performance.now():Number.NEGATIVE_INFINITY,process.stderr.write(`${m(e==="activity"?`  \u2502 ${s(r,160)}`:s(r,600))}
`))}}async function S(t,{format:e,timeout:r,...I}){for(let n of N)delete process.env[n];let i=w(),[{runTask:b},{reportRun:E}]=await Promise.all([import("./agents.butler.run.js"),import("./agents.butler.report.js")]),_={...I,cwd:process.cwd(),task:t,seconds:r},o=await b(_,{env:process.env,signal:i,report:R()}).catch(n=>{if(i.aborted)return null;throw n});if(o){let n=e==="text"?{colour:h(),width:process.stdout.columns}:{},{text:x,json:a}=E(o.result,{format:"text",bannedWords:o.policy.banned_words,...n});o.result.records&&g(v(o.result.records,"result.json"),a),l(e==="json"?a:x)}else process.stderr.write(`
Interrupted.
`);o?.result.outcome!=="completion_candidate"&&(process.exitCode=i.aborted?i.reason:f)}function L(t){t.description("Have a Maid work on a task, and verify what it did").argument("<task>","the task's id or folder").addOption(new c("--intent <intent>","what to have done").choices(p).default("implement")).option("--maid <name>","a Maid of the registry, in place of the route's").option("--execution-profile <name>","use the Maid that has this profile; a research Maid needs it").option("--base <ref>",`the branch to merge into ${d}`).option("--timeout <seconds>","the time limit of one attempt, in place of the Maid's own",T).addOption(u()).addHelpText("after",C).action(S)}export{L as define};
