import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
import{c as x,e as G}from"./chunk-3NH6D5CW.js";import{e as O}from"./chunk-5ARNNPW6.js";import{d as w}from"./chunk-A77BZFCC.js";import{d as j}from"./chunk-WLMZNNGH.js";import{a as S}from"./chunk-INYA2ZVZ.js";import{a as b}from"./chunk-QFIEGJLQ.js";import{f as q}from"./chunk-HW5DEN66.js";import{a as E}from"./chunk-LGZPS55U.js";import{h as _}from"./chunk-KOOZKAAJ.js";import{a as $}from"./chunk-3ADO4MIV.js";import{b as N,c as d,e as m,h as F,i as T}from"./chunk-S5F7VIIS.js";import{a as R}from"./chunk-Q7X2HKZ4.js";function u(e,n){return{code:e,severity:"problem",...n}}function P(e,n){return{code:e,severity:"note",...n}}function de({findings:e}){return e.some(({severity:n})=>n==="problem")}var ye=15368,_e={final:"Warrant",firstPush:"Warrant (admins may push the set-up)"},K=["pull_request","required_status_checks","merge_queue","update","workflows"],v=w([403,404],null);async function Oe(e){let{data:n,headers:t}=await e.get("~");return{defaultBranch:n.default_branch,isPublic:!n.private,isAdmin:n.permissions?.admin===!0,isEnterpriseServer:"x-github-enterprise-version"in t}}async function Pe(e,n){let t=encodeURIComponent(n),[r,o,s]=await Promise.all([e.get(`~/branches/${t}`).catch(w([404],null)),O(e,`~/rules/branches/${t}`).catch(w([403,404],[])),O(e,"~/rulesets?includes_parents=false").catch(v)]);if(!r)return null;let{protection:i}=r.data,{contexts:a=[],checks:l=[]}=i?.required_status_checks??{},f=c=>c&&c>0?c:null;return{required:[...o.flatMap(c=>c.parameters?.required_status_checks??[]).map(({context:c,integration_id:g})=>({context:c,appId:f(g)})),...a.map(c=>({context:c,appId:f(l.find(g=>g.context===c)?.app_id)}))],refusesPushes:i?.enabled===!0||o.some(({type:c})=>K.includes(c)),rulesets:s}}function V({conditions:e},n){let{include:t=[],exclude:r=[]}=e?.workflow_path??{};return(t.length===0||t.includes("~ALL")||_(t)(n))&&!_(r)(n)}async function ke(e,n){let t=await e.get("~/actions/policies?per_page=100").catch(v);if(!t||t.data.total_count>t.data.policies.length)return null;let r=t.data.policies.filter(({enforcement:s})=>s==="active"),o=await Promise.all(r.map(async s=>s.rules?s:(await e.get(`~/actions/policies/${s.id}`).catch(v))?.data));return o.every(s=>s!==void 0)?o.filter(s=>V(s,n)).flatMap(({name:s,source:i,rules:a=[]})=>a.filter(({type:l})=>l==="restrict_action_events").map(({parameters:l})=>({name:s,source:i,allowed:l?.allowed_events??[]}))):null}async function Re(e,n){let t=await O(e,"~/labels");return n.filter(r=>!t.some(({name:o})=>F(o,r)))}var L=/^[\w-]+\/(?!\.\.?$)[\w.-]+$/;function H(e){return e.toLowerCase().replace(/^(api|ssh|www)\./,"")}function Te({remote:e},n,t){if(n!==void 0)return L.test(n)?{ok:!0,value:n}:R({cause:`\`${n}\` does not name a repository.`,fix:"Write it as OWNER/REPO."});if(!e)return R({cause:"This repository has no remote.",fix:"Add one with `git remote add origin URL` and push, or name the repository with --repo OWNER/REPO."});let r=e.url.includes("://")?e.url:`ssh://${e.url.replace(/:\/?/,"/")}`,o=URL.canParse(r)?new URL(r):null,s=t&&URL.canParse(t)?H(new URL(t).hostname):"github.com",i=o?.pathname.replace(/^\/|(\.git)?\/?$/g,"")??"";return o&&H(o.hostname)===s&&L.test(i)?{ok:!0,value:i}:R({cause:`The remote \`${e.name}\` is not a repository on ${s}.`,fix:"Name it with --repo OWNER/REPO. For GitHub Enterprise Server, set GITHUB_API_URL."})}var X={"role:write":"push","role:maintain":"maintain","role:admin":"admin"};function B({brains:e,floors:n}){return T([...e,...n.flatMap(t=>t.brains??[])])}function C(e){return B(e).filter(n=>n.includes("/"))}function U(e){return B(e).filter(n=>n.includes("/")||n.startsWith("role:"))}async function qe(e,n){let t=i=>O(e,i).catch(w([403,404],null)),r=U(n),o=r.some(i=>i.startsWith("role:"))?await t("~/collaborators"):null,s=r.map(async i=>{let[a,l]=i.slice(1).split("/"),f=l?await t(`/orgs/${a}/teams/${l}/members`):o?.filter(({permissions:c})=>c?.[X[i]??""]);return[i,f?.map(({login:c})=>c.toLowerCase())??null]});return new Map(await Promise.all(s))}function M(e,n,t){let r=a=>a.toLowerCase().replace(/^@|\[bot\]$/g,""),o=e.map(a=>U(n).includes(a)?t.get(a):[a]);if(!o.every(a=>Array.isArray(a)))return null;let[s,i]=[n.maids.map(r),Object.keys(n.signers).map(r)];return T(o.flat().map(r)).filter(a=>!s.includes(a)&&(!n.require_signature||i.includes(a)))}function Q(e,n){let t=i=>E.filter(a=>e.modes[a].approvals>=i),r=(i,a,l)=>{if(i.length===0)return[];let c=`${`${N(n.length,"Brain")} can approve${n.length>0?` (${d(n)})`:""}`}, too few for ${a} in ${i.length===E.length?"any mode":d(i,5,"or")}.`;return[(i.join()==="critical"&&a!=="a pull request"?P:u)("too_few_brains",{path:b,cause:c,fix:l})]},o=t(n.length+1),s=e.self_approval||n.length===0?[]:t(n.length).filter(i=>!o.includes(i));return[...r(o,"a pull request",`Add people to \`brains\`, or lower \`modes.${o[0]}.approvals\`.`),...r(s,"a Brain's own pull request","Add a Brain, or set `self_approval: true`.")]}function Se(e,n){let t=M(e.brains,e,n),r=e.floors.filter(o=>o.brains&&M(o.brains,e,n)?.length===0);return[...t?Q(e,t):[],...r.map(({paths:o,brains:s=[]})=>u("too_few_brains",{path:b,cause:`A change to ${d(o)} needs ${d(s,5,"or")}, where nobody can approve.`,fix:"Add somebody there, or correct that floor's `brains`."}))]}function je(e){let n=C(e);if(n.length===0)return[];let t=`A workflow's own token cannot read ${d(n)}, so no member's approval would count.`;return[u("team_unreadable",{path:b,cause:t,fix:"Name logins instead, give the Action a `github-token` with Members: read, or run the App."})]}function Ge(e,n){return C(e).filter(t=>n.get(t)===null).map(t=>u("team_unreadable",{path:b,cause:`The team ${t} does not exist, or this token cannot see it.`,fix:"Correct its name, or give the token the organization permission Members: read."}))}function p(e){return typeof e=="object"&&e!==null&&!Array.isArray(e)?e:{}}function h(e){return[e??[]].flat().filter(n=>typeof n=="string")}function k(e,n){let t=q(e,n);if(!t.ok)return t.problems;let{name:r,on:o,permissions:s,jobs:i}=p(t.value.data),a=[...h(o),...Object.keys(p(o))];return{path:e,name:m(r??e),on:Object.fromEntries(a.map(l=>[l,p(p(o)[l])])),permissions:s,jobs:Object.entries(p(i)).map(([l,f])=>({id:l,name:m(p(f).name??l),fields:p(f)})),lineOf:t.value.lineOf}}function Ce(e){let t=e.paths.filter(r=>/^\.github\/workflows\/[^/]+\.ya?ml$/.test(r)&&x(e,r)).sort().map(r=>{let o=G(e,r);return o.ok?k(r,o.value??""):o.problems});return{workflows:t.flatMap(r=>Array.isArray(r)?[]:[r]),problems:t.flatMap(r=>Array.isArray(r)?r:[])}}function Z({uses:e,with:n}){return typeof e=="string"&&(/\/warrant(-gate|-action)?([@/]|$)/i.test(e)||"fail-job"in p(n))}function W(e){let n=e.flatMap(t=>t.jobs.flatMap(r=>[r.fields.steps].flat().map(p).filter(Z).map(o=>{let s=p(o.with),i=m(s.gates).toLowerCase()==="files";return{workflow:t,job:r,uses:m(o.uses),inputs:s,filesOnly:i}})));return n.find(({filesOnly:t})=>!t)??n[0]??null}function A({uses:e}){return e.startsWith("./")?["action.yml","action.yaml"].map(n=>`${e}/${n}`):[]}function J(e){let n=t=>t!==void 0&&(t.branches?h(t.branches).some(r=>r.includes("*")):!t.tags&&!t["tags-ignore"]);return e.filter(t=>!W([t])&&(t.on.pull_request||t.on.pull_request_target||n(t.on.push)))}function Ue({on:e,jobs:n},t){if(!e.pull_request)return[];let{branches:r=t,types:o=["opened","synchronize"],...s}=e.pull_request;if(!["opened","synchronize"].every(l=>h(o).includes(l))||!h(r).includes(t)||Object.keys(s).length>0)return[];let a=({name:l,fields:f})=>!l.includes("${{")&&["if","needs","strategy","uses","continue-on-error"].every(c=>!(c in f));return n.filter(a).map(({name:l})=>l)}var D=`# Save as .github/workflows/warrant.yml, and require the commit status \`warrant\` (not this job) on your branch.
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
`,De=`# For repositories that take pull requests from forks. Save as .github/workflows/warrant-review-relay.yml.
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
`,Ye=`name: Warrant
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
      \`all\`, published as the status \`warrant\`; or \`files\`, which leaves out Brains' acts, backing and checks and is
      published as \`warrant/files\`.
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
`,ze=`MIT License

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
`;var ee={pull_request_target:"a pull request can edit its own gate, or gets no result",issue_comment:"commands such as `/warrant approve` go unheard",pull_request_review:"a review changes no verdict",workflow_run:"a pull request keeps waiting after its checks end",merge_group:"a merge queue would wait for ever",push:"a new policy or plan approval on the base changes no verdict",schedule:"a delay never runs out by itself"},te=["merge_group","push","schedule"],ne={pull_request_target:["opened","synchronize","reopened"]},re=["ready_for_review","closed","requested"],Y=["none","read","write"];function z(){return k("",D)}function y({path:e,lineOf:n},...t){return{path:e,line:n(t)}}function oe(e,n,t){let r=h(e.on[n]?.types??ne[n]??t),o=t.filter(l=>!r.includes(l));if(o.length===0)return[];let s=`\`${n}\` does not run on ${d(o,9,"or")}, so a verdict can go out of date.`,i=o.every(l=>re.includes(l))?P:u,a=`Set \`types: [${t.join(", ")}]\`.`;return[i("missing_trigger",{...y(e,"on",n),cause:s,fix:a})]}function se({workflow:e},n){let{on:t}=z();return Object.entries(ee).flatMap(([r,o])=>{if(e.on[r])return oe(e,r,h(t[r]?.types));let s=te.includes(r)||r==="workflow_run"&&!n?P:u,i=`The workflow does not run on \`${r}\`, so ${o}.`,a=Object.keys(t[r]??{}).length>0?` ${JSON.stringify(t[r]).replaceAll('"',"").replace(/[:,]/g,"$& ")}`:"",l=`Add \`${r}:${r==="schedule"?' [{cron: "17 * * * *"}]':a}\` under \`on\`.`;return[s("missing_trigger",{...y(e,"on"),cause:i,fix:l})]})}function ie({workflow:e},n){let t=e.on.pull_request_target??{},r=s=>_(h(t[s]))(n);return Object.keys(t).filter(s=>s.startsWith("paths")||s==="branches"&&!r(s)||s==="branches-ignore"&&r(s)).map(s=>u("trigger_filtered",{...y(e,"on","pull_request_target",s),cause:`The \`${s}\` filter skips pull requests into ${n}, which then wait for ever.`,fix:"Remove the filter."}))}function ae({workflow:e},n){if(!e.on.workflow_run)return[];let t=h(e.on.workflow_run.workflows),r=s=>t.some(i=>i.replace(/\\(.)/g,"$1")===s)||_(t)(s),o=n.map(({name:s})=>s).filter(s=>!r(s));return o.length===0?[]:[u("missing_trigger",{...y(e,"on","workflow_run","workflows"),cause:`Warrant does not hear when ${d(o,9,"or")} ends, so a pull request keeps waiting for its checks.`,fix:`Add ${d(o,9)} to \`workflows\`.`})]}function le({inputs:e}){return!/github\.token|secrets\.GITHUB_TOKEN/i.test(m(e["github-token"]??"github.token"))}function ce(e){let{workflow:n,job:t,filesOnly:r}=e,o=t.fields.permissions??n.permissions;if(le(e)||o==="write-all")return[];let s=c=>Y.indexOf(o==="read-all"?"read":m(p(o)[c])),i=r?{contents:"read","pull-requests":"read",statuses:"write"}:p(z().permissions),a=Object.entries(i).filter(([c,g])=>s(c)<Y.indexOf(m(g))).map(([c,g])=>`\`${c}: ${g}\``);if(a.length===0)return[];let l=y(n,...t.fields.permissions?["jobs",t.id]:[],"permissions"),f=`The job is not given ${d(a,9,"or")}, which Warrant needs to read and publish.`;return[u("missing_permission",{...l,cause:f,fix:`Add ${d(a,9)} under \`permissions\`.`})]}function ue(e,n){let{workflow:t,job:r,uses:o}=e,s=A(e).some(a=>x(n,a));if(o.startsWith("./")?s:!o.startsWith("OWNER/"))return[];let i=o.startsWith("./")?"Run `warrant init` to copy it there.":"Name your copy of the Action.";return[u("action_missing",{...y(t,"jobs",r.id),cause:`There is no Action at \`${o}\`.`,fix:i})]}function pe(e){return e.flatMap(n=>n.jobs.filter(({name:t})=>t===S.all).map(({id:t})=>u("job_named_warrant",{...y(n,"jobs",t),cause:"This job shares its name with the status `warrant`, so GitHub requires both to pass.",fix:"Rename the job."})))}function rt(e,n,t){let r=J(n);return[...e.filesOnly?[]:[...se(e,r.length>0),...ie(e,t.defaultBranch),...ae(e,r)],...ce(e),...ue(e,t),...pe(n)]}import{posix as fe}from"node:path";async function I(e,n,t){let r=`~/contents/${n.split("/").map(encodeURIComponent).join("/")}?ref=${encodeURIComponent(t)}`,o=await e.get(r).catch(w([404],null));return o&&Buffer.from(o.data.content??"","base64")}async function pt(e,n){let t=await I(e,b,n);return j(t&&{path:b,kind:"file",blob:"",size:t.length,bytes:t})}async function ft(e,n,t){let r=await I(e,n,t),o=r&&$(n,r),s=o?.ok?k(n,o.value):[],i=Array.isArray(s)?null:W([s]);if(!i)return!1;let a=A(i);for(let l of a)if(await I(e,fe.normalize(l),t))return!0;return a.length===0}export{u as a,P as b,de as c,U as d,qe as e,Se as f,je as g,Ge as h,D as i,De as j,Ye as k,ze as l,p as m,k as n,Ce as o,W as p,J as q,Ue as r,le as s,rt as t,pt as u,ft as v,ye as w,_e as x,Oe as y,Pe as z,ke as A,Re as B,Te as C};
