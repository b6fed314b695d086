import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
import{c as x,e as M}from"./adopt.setup.project.shared.js";import{e as L}from"./formats.policy.read.shared.js";import{a as j}from"./core.model.pull.shared.js";import{f as q}from"./core.approvals.people.shared.js";import{a as b}from"./core.model.policy.shared.js";import{e as O}from"./sources.github.paging.shared.js";import{d as w}from"./sources.github.errors.shared.js";import{b as H}from"./core.text.glob-budget.shared.js";import{a as E}from"./markdown-it.dist.markdown-it.shared.js";import{b as $,f as S}from"./core.model.login.shared.js";import{g as _}from"./core.text.paths.shared.js";import{u as G}from"./core.text.decode.shared.js";import{b as N,c as d,f as m,i as F,j as T}from"./core.text.words.shared.js";import{a as R}from"./core.model.problem.shared.js";function u(e,n){return{code:e,severity:"problem",...n}}function k(e,n){return{code:e,severity:"note",...n}}function he({findings:e}){return e.some(({severity:n})=>n==="problem")}var ke=15368,Pe={final:"Warrant",firstPush:"Warrant (admins may push the set-up)"},Q=["pull_request","required_status_checks","merge_queue","update","workflows"],v=w([403,404],null);async function Re(e){let{data:n,headers:t}=await e.get("~");return{defaultBranch:n.default_branch,isPublic:!n.private,isAdmin:n.permissions?.admin===!0,isEnterpriseServer:"x-github-enterprise-version"in t}}async function xe(e,n){let t=encodeURIComponent(n),[r,s,o]=await Promise.all([e.get(`~/branches/${t}`).catch(w([404],null)),O(e,`~/rules/branches/${t}`).catch(w([403,404],[])),O(e,"~/rulesets?includes_parents=false").catch(v)]);if(!r)return null;let{protection:i}=r.data,{contexts:l=[],checks:a=[]}=i?.required_status_checks??{},f=c=>c&&c>0?c:null;return{required:[...s.flatMap(c=>c.parameters?.required_status_checks??[]).map(({context:c,integration_id:h})=>({context:c,appId:f(h)})),...l.map(c=>({context:c,appId:f(a.find(h=>h.context===c)?.app_id)}))],refusesPushes:i?.enabled===!0||s.some(({type:c})=>Q.includes(c)),rulesets:o}}function Z({conditions:e},n){let{include:t=[],exclude:r=[]}=e?.workflow_path??{};return(t.length===0||t.includes("~ALL")||_(t)(n))&&!_(r)(n)}async function Ae(e,n){let t=await e.get("~/actions/policies?per_page=100").catch(v);if(!t||t.data.total_count>t.data.policies.length)return null;let r=t.data.policies.filter(({enforcement:o})=>o==="active"),s=await Promise.all(r.map(async o=>o.rules?o:(await e.get(`~/actions/policies/${o.id}`).catch(v))?.data));return s.every(o=>o!==void 0)?s.filter(o=>Z(o,n)).flatMap(({name:o,source:i,rules:l=[]})=>l.filter(({type:a})=>a==="restrict_action_events").map(({parameters:a})=>({name:o,source:i,allowed:a?.allowed_events??[]}))):null}async function Te(e,n){let t=await O(e,"~/labels");return n.filter(r=>!t.some(({name:s})=>F(s,r)))}var D=/^[\w-]+\/(?!\.\.?$)[\w.-]+$/;function B(e){return e.toLowerCase().replace(/^(api|ssh|www)\./,"")}function We({remote:e},n,t){if(n!==void 0)return D.test(n)?{ok:!0,value:n}:R({cause:`\`${n}\` does not name a repository.`,fix:"Write it as OWNER/REPO."});if(!e)return R({cause:"This repository has no remote.",fix:"Add one with `git remote add origin URL` and push, or name the repository with --repo OWNER/REPO."});let r=e.url.includes("://")?e.url:`ssh://${e.url.replace(/:\/?/,"/")}`,s=URL.canParse(r)?new URL(r):null,o=t&&URL.canParse(t)?B(new URL(t).hostname):"github.com",i=s?.pathname.replace(/^\/|(\.git)?\/?$/g,"")??"";return s&&B(s.hostname)===o&&D.test(i)?{ok:!0,value:i}:R({cause:`The remote \`${e.name}\` is not a repository on ${o}.`,fix:"Name it with --repo OWNER/REPO. For GitHub Enterprise Server, set GITHUB_API_URL."})}var ee={"role:write":"push","role:maintain":"maintain","role:admin":"admin"};function U({brains:e,floors:n}){return T([...e,...n.flatMap(t=>t.brains??[])])}function J(e){return U(e).filter(n=>n.includes("/"))}function Y(e){return U(e).filter(n=>n.includes("/")||n.startsWith("role:"))}async function Le(e,n){let t=i=>O(e,i).catch(w([403,404],null)),r=Y(n),s=r.some(i=>i.startsWith("role:"))?await t("~/collaborators"):null,o=r.map(async i=>{let[l,a]=i.slice(1).split("/"),f=a?await t(`/orgs/${l}/teams/${a}/members`):s?.filter(({permissions:c})=>c?.[ee[i]??""]);return[i,f?.map(({login:c})=>c)??null]});return new Map(await Promise.all(o))}function C(e,n,t){let r=e.map(o=>Y(n).includes(o)?t.get(o):[o]);if(!r.every(o=>Array.isArray(o)))return null;let s=o=>Object.keys(n.signers).some(i=>S(i,o));return T(r.flat().map($)).filter(o=>!q({policy:n},o)&&(!n.require_signature||s(o)))}function te(e,n){let t=i=>E.filter(l=>e.modes[l].approvals>=i),r=(i,l,a)=>{if(i.length===0)return[];let c=`${`${N(n.length,"Brain")} can approve${n.length>0?` (${d(n)})`:""}`}, too few for ${l} in ${i.length===E.length?"any mode":d(i,5,"or")}.`;return[(i.join()==="critical"&&l!=="a pull request"?k:u)("too_few_brains",{path:b,cause:c,fix:a})]},s=t(n.length+1),o=e.self_approval||n.length===0?[]:t(n.length).filter(i=>!s.includes(i));return[...r(s,"a pull request",`Add people to \`brains\`, or lower \`modes.${s[0]}.approvals\`.`),...r(o,"a Brain's own pull request","Add a Brain, or set `self_approval: true`.")]}function Me(e,n){let t=C(e.brains,e,n),r=e.floors.filter(s=>s.brains&&C(s.brains,e,n)?.length===0);return[...t?te(e,t):[],...r.map(({paths:s,brains:o=[]})=>u("too_few_brains",{path:b,cause:`A change to ${d(s)} needs ${d(o,5,"or")}, where nobody can approve.`,fix:"Add somebody there, or correct that floor's `brains`."}))]}function De(e){let n=J(e);if(n.length===0)return[];let t=`A workflow's own token cannot read ${d(n)}, so no member's approval would count.`;return[u("team_unreadable",{path:b,cause:t,fix:"Name logins instead, give the Action a `github-token` with Members: read, or run the App."})]}function Be(e,n){return J(e).filter(t=>n.get(t)===null).map(t=>u("team_unreadable",{path:b,cause:`The team ${t} does not exist, or this token cannot see it.`,fix:"Correct its name, or give the token the organization permission Members: read."}))}function p(e){return typeof e=="object"&&e!==null&&!Array.isArray(e)?e:{}}function g(e){return[e??[]].flat().filter(n=>typeof n=="string")}function P(e,n){let t=H(e,n);if(!t.ok)return t.problems;let{name:r,on:s,permissions:o,jobs:i}=p(t.value.data),l=[...g(s),...Object.keys(p(s))];return{path:e,name:m(r??e),on:Object.fromEntries(l.map(a=>[a,p(p(s)[a])])),permissions:o,jobs:Object.entries(p(i)).map(([a,f])=>({id:a,name:m(p(f).name??a),fields:p(f)})),lineOf:t.value.lineOf}}function ze(e){let t=e.paths.filter(r=>/^\.github\/workflows\/[^/]+\.ya?ml$/.test(r)&&x(e,r)).sort().map(r=>{let s=M(e,r);return s.ok?P(r,s.value??""):s.problems});return{workflows:t.flatMap(r=>Array.isArray(r)?[]:[r]),problems:t.flatMap(r=>Array.isArray(r)?r:[])}}function ne({uses:e,with:n}){return typeof e=="string"&&(/\/warrant(-gate|-action)?([@/]|$)/i.test(e)||"fail-job"in p(n))}function W(e){let n=e.flatMap(t=>t.jobs.flatMap(r=>[r.fields.steps].flat().map(p).filter(ne).map(s=>{let o=p(s.with),i=m(o.gates).toLowerCase()==="files";return{workflow:t,job:r,uses:m(s.uses),inputs:o,filesOnly:i}})));return n.find(({filesOnly:t})=>!t)??n[0]??null}function A({uses:e}){return e.startsWith("./")?["action.yml","action.yaml"].map(n=>`${e}/${n}`):[]}function z(e){let n=t=>t!==void 0&&(t.branches?g(t.branches).some(r=>r.includes("*")):!t.tags&&!t["tags-ignore"]);return e.filter(t=>!W([t])&&(t.on.pull_request||t.on.pull_request_target||n(t.on.push)))}function Ke({on:e,jobs:n},t){if(!e.pull_request)return[];let{branches:r=t,types:s=["opened","synchronize"],...o}=e.pull_request;if(!["opened","synchronize"].every(a=>g(s).includes(a))||!g(r).includes(t)||Object.keys(o).length>0)return[];let l=({name:a,fields:f})=>!a.includes("${{")&&["if","needs","strategy","uses","continue-on-error"].every(c=>!(c in f));return n.filter(l).map(({name:a})=>a)}var K=`# Save as .github/workflows/warrant.yml, and require the commit status \`warrant\` (not this job) on your branch.
name: Warrant

on:
  # Runs the default branch's copy of this file, so a pull request cannot edit its own gate.
  pull_request_target:
    types: [opened, reopened, synchronize, edited, labeled, unlabeled, ready_for_review, closed]
  issue_comment:
    types: [created, edited, deleted]
  pull_request_review:
    types: [submitted, dismissed]
  # The names of your CI workflows, and the relay for reviews on forks.
  workflow_run:
    workflows: [CI, Warrant review relay]
    types: [requested, completed]
  merge_group:
  # A new policy or plan approval on the base can change any verdict.
  push:
    branches: [main]
  # Ends delays, and catches up on anything that was missed.
  schedule:
    - cron: "17 * * * *"
  workflow_dispatch:

permissions:
  actions: read
  checks: read
  contents: read
  issues: write # to create a label that the repository does not have yet
  pull-requests: write
  statuses: write

# There is no concurrency group: a cancelled run would lose an event, and overlapping runs correct each other.
jobs:
  gate:
    # A review on a fork gets a read-only token, so it arrives through the relay instead.
    if: github.event_name != 'pull_request_review' || github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: OWNER/warrant@v0 # the repository and ref of your copy of Warrant
        with:
          fail-job: false # the status carries the verdict; a failed job would linger after it clears
`,Xe=`# For repositories that take pull requests from forks. Save as .github/workflows/warrant-review-relay.yml.
# It does nothing itself: its end starts the Warrant workflow, with a token that can write.
name: Warrant review relay

on:
  pull_request_review:
    types: [submitted, dismissed]

permissions: {}

jobs:
  relay:
    if: github.event.pull_request.head.repo.full_name != github.repository
    runs-on: ubuntu-latest
    steps:
      - run: "true"
`,Qe=`name: Warrant
description: Lets a pull request merge only with a plan, an approval of exactly that content, and fresh evidence.
branding:
  icon: check-square
  color: green
inputs:
  github-token:
    description: Reads the pull request and publishes the result.
    default: \${{ github.token }}
  gates:
    description: >-
      \`all\`, published as the status \`warrant\`; or \`files\`, published as \`warrant/files\`, which judges only
      the task's files and ignores approvals on GitHub, and CI.
    default: all
  comment:
    description: Whether to keep the report as one comment on the pull request.
    default: "true"
  fail-job:
    description: Whether the job fails unless the verdict is \`clear\`. It always does if the result cannot be published.
    default: "true"
  seal-key:
    description: An Ed25519 private key in PEM, from a secret. With it, the result is sealed for \`warrant audit\`.
outputs:
  conclusion:
    description: "\`clear\`, \`waiting\`, \`obstructed\`, or \`error\` when there is no verdict. Empty when no one pull request was judged."
  mode:
    description: The effective mode.
  verdict-file:
    description: The path of the verdict as JSON.
  seal-file:
    description: The path of the seal, when \`seal-key\` is given and one pull request was judged.
runs:
  using: node24
  main: dist/action.js
`,Ze=`MIT License

Copyright (c) 2026 The Warrant authors

Permission is hereby granted, free of charge, to any person obtaining a copy
of this software and associated documentation files (the "Software"), to deal
in the Software without restriction, including without limitation the rights
to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the Software is
furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all
copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
SOFTWARE.
`;var re={pull_request_target:"a pull request can edit its own gate, or gets no result",issue_comment:"commands such as `/warrant approve` go unheard",pull_request_review:"a review changes no verdict",workflow_run:"a pull request keeps waiting after its checks end",merge_group:"a merge queue would wait for ever",push:"a new policy or plan approval on the base changes no verdict",schedule:"a delay never runs out by itself"},oe=["merge_group","push","schedule"],se={pull_request_target:["opened","synchronize","reopened"]},ie=["ready_for_review","closed","requested"],V=["none","read","write"];function X(){return P("",K)}function y({path:e,lineOf:n},...t){return{path:e,line:n(t)}}function ae(e,n,t){let r=g(e.on[n]?.types??se[n]??t),s=t.filter(a=>!r.includes(a));if(s.length===0)return[];let o=`\`${n}\` does not run on ${d(s,9,"or")}, so a verdict can go out of date.`,i=s.every(a=>ie.includes(a))?k:u,l=`Set \`types: [${t.join(", ")}]\`.`;return[i("missing_trigger",{...y(e,"on",n),cause:o,fix:l})]}function le({workflow:e},n){let{on:t}=X();return Object.entries(re).flatMap(([r,s])=>{if(e.on[r])return ae(e,r,g(t[r]?.types));let o=oe.includes(r)||r==="workflow_run"&&!n?k:u,i=`The workflow does not run on \`${r}\`, so ${s}.`,l=Object.keys(t[r]??{}).length>0?` ${JSON.stringify(t[r]).replaceAll('"',"").replace(/[:,]/g,"$& ")}`:"",a=`Add \`${r}:${r==="schedule"?' [{cron: "17 * * * *"}]':l}\` under \`on\`.`;return[o("missing_trigger",{...y(e,"on"),cause:i,fix:a})]})}function ce({workflow:e},n){let t=e.on.pull_request_target??{},r=o=>_(g(t[o]))(n);return Object.keys(t).filter(o=>o.startsWith("paths")||o==="branches"&&!r(o)||o==="branches-ignore"&&r(o)).map(o=>u("trigger_filtered",{...y(e,"on","pull_request_target",o),cause:`The \`${o}\` filter skips pull requests into ${n}, which then wait for ever.`,fix:"Remove the filter."}))}function ue({workflow:e},n){if(!e.on.workflow_run)return[];let t=g(e.on.workflow_run.workflows),r=o=>t.some(i=>i.replace(/\\(.)/g,"$1")===o)||_(t)(o),s=n.map(({name:o})=>o).filter(o=>!r(o));return s.length===0?[]:[u("missing_trigger",{...y(e,"on","workflow_run","workflows"),cause:`Warrant does not hear when ${d(s,9,"or")} ends, so a pull request keeps waiting for its checks.`,fix:`Add ${d(s,9)} to \`workflows\`.`})]}function pe({inputs:e}){return!/github\.token|secrets\.GITHUB_TOKEN/i.test(m(e["github-token"]??"github.token"))}function fe(e){let{workflow:n,job:t,filesOnly:r}=e,s=t.fields.permissions??n.permissions;if(pe(e)||s==="write-all")return[];let o=c=>V.indexOf(s==="read-all"?"read":m(p(s)[c])),i=r?{contents:"read","pull-requests":"read",statuses:"write"}:p(X().permissions),l=Object.entries(i).filter(([c,h])=>o(c)<V.indexOf(m(h))).map(([c,h])=>`\`${c}: ${h}\``);if(l.length===0)return[];let a=y(n,...t.fields.permissions?["jobs",t.id]:[],"permissions"),f=`The job is not given ${d(l,9,"or")}, which Warrant needs to read and publish.`;return[u("missing_permission",{...a,cause:f,fix:`Add ${d(l,9)} under \`permissions\`.`})]}function de(e,n){let{workflow:t,job:r,uses:s}=e,o=A(e).some(l=>x(n,l));if(s.startsWith("./")?o:!s.startsWith("OWNER/"))return[];let i=s.startsWith("./")?"Run `warrant init` to copy it there.":"Name your copy of the Action.";return[u("action_missing",{...y(t,"jobs",r.id),cause:`There is no Action at \`${s}\`.`,fix:i})]}function me(e){return e.flatMap(n=>n.jobs.filter(({name:t})=>t===j.all).map(({id:t})=>u("job_named_warrant",{...y(n,"jobs",t),cause:"This job shares its name with the status `warrant`, so GitHub requires both to pass.",fix:"Rename the job."})))}function lt(e,n,t){let r=z(n);return[...e.filesOnly?[]:[...le(e,r.length>0),...ce(e,t.defaultBranch),...ue(e,r)],...fe(e),...de(e,t),...me(n)]}import{posix as ge}from"node:path";async function I(e,n,t){let r=`~/contents/${n.split("/").map(encodeURIComponent).join("/")}?ref=${encodeURIComponent(t)}`,s=await e.get(r).catch(w([404],null));return s&&Buffer.from(s.data.content??"","base64")}async function ht(e,n){let t=await I(e,b,n);return L(t&&{path:b,kind:"file",blob:"",size:t.length,bytes:t})}async function bt(e,n,t){let r=await I(e,n,t),s=r&&G(n,r),o=s?.ok?P(n,s.value):[],i=Array.isArray(o)?null:W([o]);if(!i)return!1;let l=A(i);for(let a of l)if(await I(e,ge.normalize(a),t))return!0;return l.length===0}export{u as a,k as b,he as c,Y as d,Le as e,Me as f,De as g,Be as h,K as i,Xe as j,Qe as k,Ze as l,p as m,P as n,ze as o,W as p,z as q,Ke as r,pe as s,lt as t,ht as u,bt as v,ke as w,Pe as x,Re as y,xe as z,Ae as A,Te as B,We as C};
