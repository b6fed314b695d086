import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
import{d as P,f as D}from"./adopt.setup.project.shared.js";import{a as x,b as f,c as y,d as k}from"./formats.workflow.read.shared.js";import{g as j}from"./formats.policy.read.shared.js";import{a as H}from"./core.model.pull.shared.js";import{a as h,i as $}from"./core.approvals.people.shared.js";import{e as _}from"./sources.github.paging.shared.js";import{d as g}from"./sources.github.errors.shared.js";import{a as A}from"./markdown-it.dist.markdown-it.shared.js";import{b as F,f as S,p as w}from"./core.text.paths.shared.js";import{u as G}from"./core.text.decode.shared.js";import{b as N,c as d,f as O,i as q,j as T}from"./core.text.words.shared.js";function p(e,t){return{code:e,severity:"problem",...t}}function v(e,t){return{code:e,severity:"note",...t}}function fe({findings:e}){return e.some(({severity:t})=>t==="problem")}var ye=15368,_e={final:"Warrant",firstPush:"Warrant (admins may push the set-up)"},K=["pull_request","required_status_checks","merge_queue","update","workflows"],E=g([403,404],null);async function ke(e){let{data:t,headers:n}=await e.get("~");return{defaultBranch:t.default_branch,isPublic:!t.private,isAdmin:t.permissions?.admin===!0,isEnterpriseServer:"x-github-enterprise-version"in n}}async function ve(e,t){let n=encodeURIComponent(t),[o,s,r]=await Promise.all([e.get(`~/branches/${n}`).catch(g([404],null)),_(e,`~/rules/branches/${n}`).catch(g([403,404],[])),_(e,"~/rulesets?includes_parents=false").catch(E)]);if(!o)return null;let{protection:i}=o.data,{contexts:l=[],checks:c=[]}=i?.required_status_checks??{},u=a=>a&&a>0?a:null;return{required:[...s.flatMap(a=>a.parameters?.required_status_checks??[]).map(({context:a,integration_id:m})=>({context:a,appId:u(m)})),...l.map(a=>({context:a,appId:u(c.find(m=>m.context===a)?.app_id)}))],refusesPushes:i?.enabled===!0||s.some(({type:a})=>K.includes(a)),rulesets:r}}function V({conditions:e},t){let{include:n=[],exclude:o=[]}=e?.workflow_path??{};return(n.length===0||n.includes("~ALL")||w(n)(t))&&!w(o)(t)}async function Oe(e,t){let n=await e.get("~/actions/policies?per_page=100").catch(E);if(!n||n.data.total_count>n.data.policies.length)return null;let o=n.data.policies.filter(({enforcement:r})=>r==="active"),s=await Promise.all(o.map(async r=>r.rules?r:(await e.get(`~/actions/policies/${r.id}`).catch(E))?.data));return s.every(r=>r!==void 0)?s.filter(r=>V(r,t)).flatMap(({id:r,name:i,source:l,rules:c=[]})=>c.filter(({type:u})=>u==="restrict_action_events").map(({parameters:u})=>({id:r,name:i,source:l,allowed:u?.allowed_events??[],isOnlyRule:c.length===1}))):null}async function Pe(e,t){let n=await _(e,"~/labels");return t.filter(o=>!n.some(({name:s})=>q(s,o)))}var X={"role:write":"push","role:maintain":"maintain","role:admin":"admin"};function L({brains:e,floors:t}){return T([...e,...t.flatMap(n=>n.brains??[])])}function C(e){return L(e).filter(t=>t.includes("/"))}function B(e){return L(e).filter(t=>t.includes("/")||t.startsWith("role:"))}async function Fe(e,t){let n=i=>_(e,i).catch(g([403,404],null)),o=B(t),s=o.some(i=>i.startsWith("role:"))?await n("~/collaborators"):null,r=o.map(async i=>{let[l,c]=i.slice(1).split("/"),u=c?await n(`/orgs/${l}/teams/${c}/members`):s?.filter(({permissions:a})=>a?.[X[i]??""]);return[i,u?.map(({login:a})=>a)??null]});return new Map(await Promise.all(r))}function M(e,t,n){let o=e.map(r=>B(t).includes(r)?n.get(r):[r]);if(!o.every(r=>Array.isArray(r)))return null;let s=r=>Object.keys(t.signers).some(i=>S(i,r));return T(o.flat().map(F)).filter(r=>!$({policy:t},r)&&(!t.require_signature||s(r)))}function Q(e,t){let n=i=>A.filter(l=>e.modes[l].approvals>=i),o=(i,l,c)=>{if(i.length===0)return[];let a=`${`${N(t.length,"Brain")} can approve${t.length>0?` (${d(t)})`:""}`}, too few for ${l} in ${i.length===A.length?"any mode":d(i,5,"or")}.`;return[(i.join()==="critical"&&l!=="a pull request"?v:p)("too_few_brains",{path:h,cause:a,fix:c})]},s=n(t.length+1),r=e.self_approval||t.length===0?[]:n(t.length).filter(i=>!s.includes(i));return[...o(s,"a pull request",`Add people to \`brains\`, or lower \`modes.${s[0]}.approvals\`.`),...o(r,"a Brain's own pull request","Add a Brain, or set `self_approval: true`.")]}function Se(e,t){let n=M(e.brains,e,t),o=e.floors.filter(s=>s.brains&&M(s.brains,e,t)?.length===0);return[...n?Q(e,n):[],...o.map(({paths:s,brains:r=[]})=>p("too_few_brains",{path:h,cause:`A change to ${d(s)} needs ${d(r,5,"or")}, where nobody can approve.`,fix:"Add somebody there, or correct that floor's `brains`."}))]}function $e(e){let t=C(e);if(t.length===0)return[];let n=`A workflow's own token cannot read ${d(t)}, so no member's approval would count.`;return[p("team_unreadable",{path:h,cause:n,fix:"Name logins instead, give the Action a `github-token` with Members: read, or run the App."})]}function He(e,t){return C(e).filter(n=>t.get(n)===null).map(n=>p("team_unreadable",{path:h,cause:`The team ${n} does not exist, or this token cannot see it.`,fix:"Correct its name, or give the token the organization permission Members: read."}))}function Me(e){let n=e.paths.filter(o=>/^\.github\/workflows\/[^/]+\.ya?ml$/.test(o)&&P(e,o)).sort().map(o=>{let s=D(e,o);return s.ok?y(o,s.value??""):s.problems});return{workflows:n.flatMap(o=>Array.isArray(o)?[]:[o]),problems:n.flatMap(o=>Array.isArray(o)?o:[])}}function R({uses:e}){return e.startsWith("./")?["action.yml","action.yaml"].map(t=>`${e}/${t}`):[]}function W(e){let t=n=>n!==void 0&&(n.branches?f(n.branches).some(o=>o.includes("*")):!n.tags&&!n["tags-ignore"]);return e.filter(n=>!k([n])&&(n.on.pull_request||n.on.pull_request_target||t(n.on.push)))}function U(e){let t=W(e),n=({on:o})=>!!(o.pull_request_review||o.pull_request_review_comment);return e.filter(o=>t.includes(o)||n(o)&&!k([o]))}function Le({on:e,jobs:t},n){if(!e.pull_request)return[];let{branches:o=n,types:s=["opened","synchronize"],...r}=e.pull_request;if(!["opened","synchronize"].every(c=>f(s).includes(c))||!f(o).includes(n)||Object.keys(r).length>0)return[];let l=({name:c,fields:u})=>!c.includes("${{")&&["if","needs","strategy","uses","continue-on-error"].every(a=>!(a in u));return t.filter(l).map(({name:c})=>c)}var J=`# Save as .github/workflows/warrant.yml, and require the commit status \`warrant\` (not this job) on your branch.
name: Warrant

on:
  # Runs the default branch's copy of this file, so a pull request cannot edit its own gate.
  pull_request_target:
    types:
      - opened
      - reopened
      - synchronize
      - edited
      - labeled
      - unlabeled
      - ready_for_review
      - closed
  issue_comment:
    types: [created, edited, deleted]
  pull_request_review:
    types: [submitted, dismissed]
  # A plan can be written in an issue.
  issues:
    types: [edited, closed, reopened, deleted, transferred, labeled, unlabeled]
  # The names of your CI workflows, and the relay for reviews on forks.
  workflow_run:
    workflows: [CI, Warrant review relay]
    types: [requested, in_progress, completed]
  # CI that runs elsewhere.
  status:
  check_run:
    types: [created, completed]
  check_suite:
    types: [completed]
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
  issues: write # to read plans, and to create a label that the repository does not have yet
  pull-requests: write
  statuses: write

# There is no concurrency group: a cancelled run would lose an event, and overlapping runs correct each other.
jobs:
  gate:
    # A review on a fork gets a read-only token, so it arrives through the relay instead.
    # Warrant's own results, an issue's title and comments on an issue change no verdict.
    if: |-
      (github.event_name != 'pull_request_review' || github.event.pull_request.head.repo.full_name == github.repository)
      && !contains(fromJSON('["warrant", "warrant/files"]'), github.event.context || github.event.check_run.name)
      && (github.event_name != 'issues' || github.event.action != 'edited' || github.event.changes.body)
      && (github.event_name != 'issue_comment' || github.event.issue.pull_request)
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: OWNER/warrant@v0 # the repository and ref of your copy of Warrant
        with:
          fail-job: false # the status carries the verdict; a failed job would linger after it clears
`,Ue=`# For repositories that take pull requests from forks. Save as .github/workflows/warrant-review-relay.yml.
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
`,Je=`name: Warrant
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
`,Ye=`MIT License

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
`;var Z={pull_request_target:"a pull request can edit its own gate, or gets no result",issue_comment:"commands such as `/warrant approve` go unheard",issues:"an edit to an issue leaves the approval of its plan standing",pull_request_review:"a review changes no verdict",workflow_run:"a pull request keeps waiting after its checks end",status:"the result of CI outside GitHub Actions is heard late",check_run:"the end of another app's check is heard late",check_suite:"the end of another app's checks is heard late",merge_group:"a merge queue would wait for ever",push:"a new policy or plan approval on the base changes no verdict",schedule:"a delay never runs out by itself"},ee=["status","check_run","check_suite","merge_group","push","schedule"],te={pull_request_target:["opened","synchronize","reopened"]},ne=["ready_for_review","closed","requested","in_progress"],Y=["none","read","write"];function z(){return y("",J)}function b({path:e,lineOf:t},...n){return{path:e,line:t(n)}}function re(e,t,n){let o=f(e.on[t]?.types??te[t]??n),s=n.filter(c=>!o.includes(c));if(s.length===0)return[];let r=`\`${t}\` does not run on ${d(s,9,"or")}, so a verdict can go out of date.`,i=s.every(c=>ne.includes(c))?v:p,l=`Set \`types: [${n.join(", ")}]\`.`;return[i("missing_trigger",{...b(e,"on",t),cause:r,fix:l})]}function oe({workflow:e},t,n){let{on:o}=z(),s=Object.values(n?.modes??{}).some(({plan_sources:r})=>r.includes("issue"));return Object.entries(Z).flatMap(([r,i])=>{if(r==="issues"?!s:!o[r])return[];if(e.on[r])return re(e,r,f(o[r]?.types));let l=ee.includes(r)||r==="workflow_run"&&!t?v:p,c=`The workflow does not run on \`${r}\`, so ${i}.`,u=Object.keys(o[r]??{}).length>0?` ${JSON.stringify(o[r]).replaceAll('"',"").replace(/[:,]/g,"$& ")}`:"",a=`Add \`${r}:${r==="schedule"?' [{cron: "17 * * * *"}]':u}\` under \`on\`.`;return[l("missing_trigger",{...b(e,"on"),cause:c,fix:a})]})}function se({workflow:e},t){let n=e.on.pull_request_target??{},o=r=>w(f(n[r]))(t);return Object.keys(n).filter(r=>r.startsWith("paths")||r==="branches"&&!o(r)||r==="branches-ignore"&&o(r)).map(r=>p("trigger_filtered",{...b(e,"on","pull_request_target",r),cause:`The \`${r}\` filter skips pull requests into ${t}, which then wait for ever.`,fix:"Remove the filter."}))}function ie({workflow:e},t){if(!e.on.workflow_run)return[];let n=f(e.on.workflow_run.workflows),o=r=>n.some(i=>i.replace(/\\(.)/g,"$1")===r)||w(n)(r),s=t.map(({name:r})=>r).filter(r=>!o(r));return s.length===0?[]:[p("missing_trigger",{...b(e,"on","workflow_run","workflows"),cause:`Warrant does not hear when ${d(s,9,"or")} ends, so a pull request keeps waiting for its checks.`,fix:`Add ${d(s,9)} to \`workflows\`.`})]}function ae(e){return Object.values(e?.modes??{}).some(({gates:t})=>t.checks==="all")}function le({inputs:e}){return!/github\.token|secrets\.GITHUB_TOKEN/i.test(O(e["github-token"]??"github.token"))}function ce(e){let{workflow:t,job:n,filesOnly:o}=e,s=n.fields.permissions??t.permissions;if(le(e)||s==="write-all")return[];let r=a=>Y.indexOf(s==="read-all"?"read":O(x(s)[a])),i=o?{contents:"read","pull-requests":"read",statuses:"write"}:x(z().permissions),l=Object.entries(i).filter(([a,m])=>r(a)<Y.indexOf(O(m))).map(([a,m])=>`\`${a}: ${m}\``);if(l.length===0)return[];let c=b(t,...n.fields.permissions?["jobs",n.id]:[],"permissions"),u=`The job is not given ${d(l,9,"or")}, which Warrant needs to read and publish.`;return[p("missing_permission",{...c,cause:u,fix:`Add ${d(l,9)} under \`permissions\`.`})]}function ue(e,t){let{workflow:n,job:o,uses:s}=e,r=R(e).some(l=>P(t,l));if(s.startsWith("./")?r:!s.startsWith("OWNER/"))return[];let i=s.startsWith("./")?"Run `warrant init` to copy it there.":"Name your copy of the Action.";return[p("action_missing",{...b(n,"jobs",o.id),cause:`There is no Action at \`${s}\`.`,fix:i})]}function pe(e){return e.flatMap(t=>t.jobs.filter(({name:n})=>n===H.all).map(({id:n})=>p("job_named_warrant",{...b(t,"jobs",n),cause:"This job shares its name with the status `warrant`, so GitHub requires both to pass.",fix:"Rename the job."})))}function nt(e,t,n,o){let s=W(t);return[...e.filesOnly?[]:[...oe(e,s.length>0,o),...se(e,n.defaultBranch),...ie(e,ae(o)?U(t):s)],...ce(e),...ue(e,n),...pe(t)]}import{posix as de}from"node:path";async function I(e,t,n){let o=`~/contents/${t.split("/").map(encodeURIComponent).join("/")}?ref=${encodeURIComponent(n)}`,s=await e.get(o).catch(g([404],null));return s&&Buffer.from(s.data.content??"","base64")}async function ut(e,t){let n=await I(e,h,t);return j(n&&{path:h,kind:"file",blob:"",size:n.length,bytes:n})}async function pt(e,t,n){let o=await I(e,t,n),s=o&&G(t,o),r=s?.ok?y(t,s.value):[],i=Array.isArray(r)?null:k([r]);if(!i)return!1;let l=R(i);for(let c of l)if(await I(e,de.normalize(c),n))return!0;return l.length===0}export{p as a,v as b,fe as c,B as d,Fe as e,Se as f,$e as g,He as h,J as i,Ue as j,Je as k,Ye as l,Me as m,W as n,U as o,Le as p,le as q,nt as r,ye as s,_e as t,ke as u,ve as v,Oe as w,Pe as x,ut as y,pt as z};
