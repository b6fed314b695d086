import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
import{a as fe}from"./sources.github.protection.shared.js";import{d as P,f as de,g as j}from"./adopt.setup.project.shared.js";import{a as q,b as m,c as A,d as R,e as ce,f as ue}from"./sources.github.own-checks.shared.js";import{g as le}from"./formats.policy.read.shared.js";import{a as $}from"./generated.version.shared.js";import{a as se}from"./core.model.pull.shared.js";import{a as b,c as ne,j as oe}from"./core.approvals.people.shared.js";import{e as W}from"./sources.github.paging.shared.js";import{d as E}from"./sources.github.errors.shared.js";import{r as M}from"./core.text.glob-budget.shared.js";import{a as L}from"./markdown-it.dist.markdown-it.shared.js";import{b as ee,f as te,p as x}from"./core.text.paths.shared.js";import{v as ae}from"./core.text.decode.shared.js";import{e as re}from"./core.model.files.shared.js";import{a as ie}from"./system.hash.shared.js";import{b as Q,c as d,f as v,i as Z,j as _}from"./core.text.words.shared.js";import{b as X}from"./core.model.problem.shared.js";import{d as F}from"./runtime.shared.js";function f(e,t){return{code:e,severity:"problem",...t}}function h(e,t){return{code:e,severity:"note",...t}}function pt({findings:e}){return e.some(({severity:t})=>t==="problem")}var vt=15368,_t={final:"Warrant",firstPush:"Warrant (admins may push the set-up)"},D=E([403,404],null);async function kt(e){let{data:t,headers:n}=await e.get("~");return{defaultBranch:t.default_branch,isPublic:!t.private,isAdmin:t.permissions?.admin===!0,isEnterpriseServer:"x-github-enterprise-version"in n}}async function Ot(e,t){let[n,o]=await Promise.all([fe(e,t),W(e,"~/rulesets?includes_parents=false").catch(D)]);return n&&{...n,rulesets:o}}function Me({conditions:e},t){let{include:n=[],exclude:o=[]}=e?.workflow_path??{};return(n.length===0||n.includes("~ALL")||x(n)(t))&&!x(o)(t)}async function xt(e,t){let n=await e.get("~/actions/policies?per_page=100").catch(D);if(!n||n.data.total_count>n.data.policies.length)return null;let o=n.data.policies.filter(({enforcement:r})=>r==="active"),s=await Promise.all(o.map(async r=>r.rules?r:(await e.get(`~/actions/policies/${r.id}`).catch(D))?.data));return s.every(r=>r!==void 0)?s.filter(r=>Me(r,t)).flatMap(({id:r,name:i,source:a,rules:l=[]})=>l.filter(({type:c})=>c==="restrict_action_events").map(({parameters:c})=>({id:r,name:i,source:a,allowed:c?.allowed_events??[],isOnlyRule:l.length===1}))):null}async function Et(e,t){let n=await W(e,"~/labels");return t.filter(o=>!n.some(({name:s})=>Z(s,o)))}var qe={"role:write":"push","role:maintain":"maintain","role:admin":"admin"};function me({brains:e,floors:t}){return _([...e,...t.flatMap(n=>n.brains??[])])}function he(e){return me(e).filter(t=>t.includes("/"))}function ge(e){return me(e).filter(t=>t.includes("/")||t.startsWith("role:"))}async function $t(e,t){let n=i=>W(e,i).catch(E([403,404],null)),o=ge(t),s=o.some(i=>i.startsWith("role:"))?await n("~/collaborators"):null,r=o.map(async i=>{let[a,l]=i.slice(1).split("/"),c=l?await n(`/orgs/${a}/teams/${l}/members`):s?.filter(({permissions:u})=>u?.[qe[i]??""]);return[i,c?.map(({login:u})=>u)??null]});return new Map(await Promise.all(r))}function pe(e,t,n){let o=e.map(r=>ge(t).includes(r)?n.get(r):[r]);if(!o.every(r=>Array.isArray(r)))return null;let s=r=>Object.keys(t.signers).some(i=>te(i,r));return _(o.flat().map(ee)).filter(r=>!oe({policy:t},r)&&(!t.require_signature||s(r)))}function je(e,t){let n=i=>L.filter(a=>e.modes[a].approvals>=i),o=(i,a,l)=>{if(i.length===0)return[];let u=`${`${Q(t.length,"Brain")} can approve${t.length>0?` (${d(t)})`:""}`}, too few for ${a} in ${i.length===L.length?"any mode":d(i,5,"or")}.`;return[(i.join()==="critical"&&a!=="a pull request"?h:f)("too_few_brains",{path:b,cause:u,fix:l})]},s=n(t.length+1),r=e.self_approval||t.length===0?[]:n(t.length).filter(i=>!s.includes(i));return[...o(s,"a pull request",`Add people to \`brains\`, or lower \`modes.${s[0]}.approvals\`.`),...o(r,"a Brain's own pull request","Add a Brain, or set `self_approval: true`.")]}function Lt(e,t){let n=pe(e.brains,e,t),o=e.floors.filter(s=>s.brains&&pe(s.brains,e,t)?.length===0);return[...n?je(e,n):[],...o.map(({paths:s,brains:r=[]})=>f("too_few_brains",{path:b,cause:`A change to ${d(s)} needs ${d(r,5,"or")}, where nobody can approve.`,fix:"Add somebody there, or correct that floor's `brains`."}))]}function Mt(e){let t=he(e);if(t.length===0)return[];let n=`A workflow's own token cannot read ${d(t)}, so no member's approval would count.`;return[f("team_unreadable",{path:b,cause:n,fix:"Name logins instead, give the Action a `github-token` with Members: read, or run the App."})]}function qt(e,t){return he(e).filter(n=>t.get(n)===null).map(n=>f("team_unreadable",{path:b,cause:`The team ${n} does not exist, or this token cannot see it.`,fix:"Correct its name, or give the token the organization permission Members: read."}))}var De={biome:/^\.?biome\.jsonc?$/,prettier:/^(\.prettierrc(\..+)?|prettier\.config\..+)$/},be={biome:`# biome-ignore-all format: written by warrant init
`,prettier:`# prettier-ignore
---
`},H=Object.keys(be);function Gt(e){let t=e.paths.filter(s=>/^(\.github\/)?[^/]+$/.test(s)).map(re),o=(j(e,"package.json")+j(e,"package.yaml")).includes("prettier")||t.includes(".editorconfig");return H.filter(s=>t.some(r=>De[s].test(r))||s==="prettier"&&o)}function we(e,t){let n=/^---/m.test(e);return t.filter(s=>!(s==="prettier"&&n)).map(s=>be[s]).filter(s=>!e.includes(s)).join("")+e}function Ct(e,t){return t.includes("prettier")?`<!-- prettier-ignore-start -->

${e}

<!-- prettier-ignore-end -->`:e}import{readFileSync as He}from"node:fs";import{join as Ge}from"node:path";var S=`# Save as .github/workflows/warrant.yml, and require the commit status \`warrant\` (not this job) on your branch.
name: Warrant

on:
  # zizmor: ignore[dangerous-triggers] no code of a pull request is checked out or run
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
      - stacked # GitHub knows this type, and actionlint 1.7.12 does not
      - closed
  issue_comment:
    types: [created, edited, deleted]
  pull_request_review:
    types: [submitted, edited, dismissed]
  # A plan can be written in an issue.
  issues:
    types: [edited, closed, reopened, deleted, transferred, labeled, unlabeled]
  # An approval can be a label.
  label:
    types: [edited, deleted]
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
    # No job starts for what cannot change a verdict. In order:
    # - Warrant's own results;
    # - an issue's title, a label's colour, a deleted branch, and comments on an issue;
    # - a label on a closed pull request, or an edit to it;
    # - a review on a fork, whose token is read-only: it arrives through the relay;
    # - the relay, unless it has ended with a review to pass on;
    # - a first run of CI that leaves its queue, and runs and checks of the default branch alone;
    # - talk: a comment or review that holds no command, before or after an edit. A command may be in
    #   full-width or other letters, so a line that starts with a slash counts, unless the text starts with /a to /v.
    if: |-
      !startsWith(format('{0}@', github.event.context || github.event.check_run.name), 'warrant@')
      && !startsWith(format('{0}@', github.event.context || github.event.check_run.name), 'warrant/files@')
      && (github.event_name != 'issues' || github.event.action != 'edited' || github.event.changes.body)
      && (github.event_name != 'label' || github.event.action != 'edited' || github.event.changes.name)
      && !github.event.deleted
      && (github.event_name != 'pull_request_target' || github.event.pull_request.state != 'closed' || github.event.action == 'closed')
      && (github.event_name != 'issue_comment' || github.event.issue.pull_request)
      && (github.event_name != 'pull_request_review' || github.event.pull_request.head.repo.full_name == github.repository)
      && (github.event.workflow_run.name != 'Warrant review relay'
        || (github.event.action == 'completed' && github.event.workflow_run.conclusion != 'skipped'))
      && !(github.event.action == 'in_progress' && github.event.workflow_run.run_attempt == 1)
      && !(contains(fromJSON('["push", "schedule"]'), github.event.workflow_run.event)
        && github.event.workflow_run.head_branch == github.event.repository.default_branch
        && !github.event.workflow_run.pull_requests[0])
      && !(github.event.check_run && github.event.check_run.head_sha == github.sha && !github.event.check_run.pull_requests[0])
      && !(github.event.check_suite && github.event.check_suite.head_sha == github.sha && !github.event.check_suite.pull_requests[0])
      && (!(github.event.comment || github.event.review)
        || (github.event.review && github.event.action != 'edited' && github.event.review.state != 'commented')
        || (github.event.comment && github.event.action != 'created' && github.event.sender.login != github.event.comment.user.login)
        || (contains(github.event.comment.body || github.event.review.body, '/warrant')
          && (!contains(github.event.comment.body || github.event.review.body, '/warrant.y')
            || contains(github.event.comment.body || github.event.review.body, ' /warrant')
            || contains(github.event.comment.body || github.event.review.body, '/warrant ')
            || contains(github.event.comment.body || github.event.review.body, 'hold')
            || contains(github.event.comment.body || github.event.review.body, 'revoke')))
        || contains(github.event.comment.body || github.event.review.body, '\uFF0F')
        || contains(github.event.comment.body || github.event.review.body, '/\uFF57')
        || (startsWith(github.event.comment.body || github.event.review.body, '/')
          && !((github.event.comment.body || github.event.review.body) >= '/a' && (github.event.comment.body || github.event.review.body) < '/w'))
        || contains(toJSON(github.event.comment.body || github.event.review.body), '\\n/')
        || contains(github.event.changes.body.from, '/warrant')
        || contains(github.event.changes.body.from, '\uFF0F')
        || contains(github.event.changes.body.from, '/\uFF57')
        || startsWith(github.event.changes.body.from, '/')
        || contains(toJSON(github.event.changes.body.from), '\\n/')
        || (github.event.action == 'edited' && !github.event.changes.body))
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: OWNER/warrant@v0 # zizmor: ignore[unpinned-uses] put your copy of Warrant and its commit here
        with:
          fail-job: false # the status carries the verdict; a failed job would linger after it clears
`,G=`# For repositories that take pull requests from forks. Save as .github/workflows/warrant-review-relay.yml.
# It does nothing itself: its end starts the Warrant workflow, with a token that can write.
name: Warrant review relay

on:
  pull_request_review:
    types: [submitted, edited, dismissed]

permissions: {}

jobs:
  relay:
    # Only for a fork's review that approves, asks for changes, is dismissed or may hold a command.
    if: |-
      github.event.pull_request.head.repo.full_name != github.repository
      && ((github.event.action != 'edited' && github.event.review.state != 'commented')
        || (contains(github.event.review.body, '/warrant')
          && (!contains(github.event.review.body, '/warrant.y')
            || contains(github.event.review.body, ' /warrant')
            || contains(github.event.review.body, '/warrant ')
            || contains(github.event.review.body, 'hold')
            || contains(github.event.review.body, 'revoke')))
        || contains(github.event.review.body, '\uFF0F')
        || contains(github.event.review.body, '/\uFF57')
        || (startsWith(github.event.review.body, '/')
          && !(github.event.review.body >= '/a' && github.event.review.body < '/w'))
        || contains(toJSON(github.event.review.body), '\\n/')
        || contains(github.event.changes.body.from, '/warrant')
        || contains(github.event.changes.body.from, '\uFF0F')
        || contains(github.event.changes.body.from, '/\uFF57')
        || startsWith(github.event.changes.body.from, '/')
        || contains(toJSON(github.event.changes.body.from), '\\n/')
        || (github.event.action == 'edited' && !github.event.changes.body))
    runs-on: ubuntu-latest
    steps:
      - run: "true"
`,ye=`# Save as .github/workflows/warrant-schedule.yml, with the same steps as warrant.yml.
# Ends delays, and catches up on anything that was missed. It is a workflow of its own because,
# after 60 days without activity, GitHub disables a scheduled workflow with all its triggers.
name: Warrant schedule

on:
  schedule:
    - cron: "17 3 * * *" # daily; "17 * * * *" is hourly, for a policy with a delay
  workflow_dispatch:

permissions:
  actions: read
  checks: read
  contents: read
  issues: write # to read plans, and to create a label that the repository does not have yet
  pull-requests: write
  statuses: write

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: OWNER/warrant@v0 # zizmor: ignore[unpinned-uses] put your copy of Warrant and its commit here
        with:
          fail-job: false # the status carries the verdict; a failed job would linger after it clears
`,ve=`name: Warrant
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
  retry-minutes:
    description: For how long the job tries again when GitHub fails and an outdated pass may still be shown.
    default: "5"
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
`,_e=`MIT License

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
`;var w=".github/warrant/action",xe="index.vendored",[Ee,Ae]=[`${w}/action.yml`,`${w}/index.cjs`],Re=`${w}/${xe}`,Ce=/^# Copied by warrant init (\S+), (sha256:\w+)\n/,ke=`/* eslint no-restricted-globals: [error, require] */
/* eslint-disable */
// biome-ignore-all format: written by warrant init
// prettier-ignore
{ const bundle = "./${xe}"; require(bundle); }
`;function We(...e){return ie(e.join(""))}function Oe(e,t){try{return He(Ge(e,t),"utf8")}catch{let n="Install Warrant again, or name a hosted copy of the Action with --action OWNER/REPO@REF.";throw new X({cause:`This installation lacks dist/${t}.`,fix:n})}}function Zt(e){let t=Oe(e,"action.js"),n=we(ve.replace(/^( +main:) .*$/m,"$1 index.cjs"),H);return{[Ee]:`# Copied by warrant init ${$}, ${We(n,ke,t)}
${n}`,[Ae]:ke,[Re]:t,[`${w}/LICENSES.txt`]:`${_e}
${Oe(e,"LICENSES.txt")}`,[`${w}/.gitattributes`]:`index.* linguist-generated
LICENSES.txt linguist-generated
`}}function en(e){let[t,n]=[e(Ee),e(Ae)+e(Re)];if(!t&&!n)return null;let[o="",s="",r]=Ce.exec(t)??[];return r!==We(t.slice(o.length),n)?"it was edited; delete it to get a fresh copy":s.localeCompare($,"en",{numeric:!0})>0?`it is from a newer Warrant, ${s}`:null}var J=F(M(),1);var g=F(M(),1),Je=80;function y(e){let t=(0,g.parseDocument)(e);return(0,g.visit)(t,{Map:(n,{items:o})=>{for(let[s,{value:r}]of o.entries()){let i=o[s+1]?.key;!(0,g.isScalar)(r)||r.source!==""||!r.comment||!r.range||!(0,g.isScalar)(i)||e.slice(r.range[0],e.indexOf(`
`,r.range[0])).includes("#")||(Object.assign(i,{commentBefore:r.comment,spaceBefore:r.spaceBefore}),Object.assign(r,{comment:void 0,spaceBefore:!1}))}}}),t}function T(e){return e.toString({lineWidth:0,flowCollectionPadding:!1})}function C(e){let t=T(e),n=y(t),o=s=>t.indexOf(`
`,s)-t.lastIndexOf(`
`,s)-1>Je;return(0,g.visit)(n,{Seq:(s,r)=>{r.range&&r.items.length>0&&o(r.range[0])&&(r.flow=!1)}}),T(n)}function nn(e){let t=!1;return(0,g.visit)((0,g.parseDocument)(e),{Alias:()=>{t=!0}}),t}var cn=".github/workflows/warrant.yml",un=".github/workflows/warrant-review-relay.yml",B=String((0,J.parseDocument)(G).get("name")),Be="actions/checkout@fbc6f3992d24b796d5a048ff273f7fcc4a7b6c09 # v5.1.0",Ye=`
uses: ${Be}
with:
  ref: \${{ github.event.repository.default_branch }}
  sparse-checkout: ${w}
  persist-credentials: false
`;function Ue(e){return e.replace(/[*?+[\]\\]|^!/g,"\\$&")}function I(e){return e.replace(/Save as \S+, and r/,"R").replace(/^# Save as .*\n| Save as \S+\./,"")}function ze({given:e,commit:t}){let[n,o]=e.split("@");return t?t===o?{value:e}:{value:`${n}@${t}`,comment:` ${o}`}:{value:e,comment:" zizmor: ignore[unpinned-uses] warrant init could not find its commit"}}function dn(){return C(y(I(G)))}function fn({bases:e,ciNames:t,readsIssues:n,action:o}){let s=y(I(S)),r=(l,c)=>s.setIn(l,s.createNode(_(c),{flow:!0}));r(["on","workflow_run","workflows"],[...t,B].map(Ue)),r(["on","push","branches"],e),n||s.deleteIn(["on","issues"]);let i=s.getIn(["jobs","gate","steps"]),a=i.items.at(-1).get("uses",!0);return Object.assign(a,{comment:void 0},o?ze(o):{value:`./${w}`}),o||(i.commentBefore=" Fetches Warrant's own copy from the default branch. Never check out the pull request here.",i.items.unshift((0,J.parseDocument)(Ye).contents)),C(s)}function gn(e){let n=e.paths.filter(o=>/^\.github\/workflows\/[^/]+\.ya?ml$/.test(o)&&P(e,o)).sort().map(o=>{let s=de(e,o);return s.ok?A(o,s.value??""):s.problems});return{workflows:n.flatMap(o=>Array.isArray(o)?[]:[o]),problems:n.flatMap(o=>Array.isArray(o)?o:[])}}function N({uses:e}){return e.startsWith("./")?["action.yml","action.yaml"].map(t=>`${e}/${t}`):[]}function Y(e){let t=n=>n!==void 0&&(n.branches?m(n.branches).some(o=>o.includes("*")):!n.tags&&!n["tags-ignore"]);return e.filter(n=>!R([n])&&(n.on.pull_request||n.on.pull_request_target||t(n.on.push)))}function Te(e){let t=Y(e),n=({on:o})=>!!(o.pull_request_review||o.pull_request_review_comment);return e.filter(o=>t.includes(o)||n(o)&&!R([o]))}function bn({on:e,jobs:t},n){if(!e.pull_request)return[];let{branches:o=n,types:s=["opened","synchronize"],...r}=e.pull_request;if(!["opened","synchronize"].every(l=>m(s).includes(l))||!m(o).includes(n)||Object.keys(r).length>0)return[];let a=({name:l,fields:c})=>!l.includes("${{")&&["if","needs","strategy","uses","continue-on-error"].every(u=>!(u in c));return t.filter(a).map(({name:l})=>l)}var k=F(M(),1);var Pe=".github/workflows/warrant-schedule.yml",U="17 * * * *";function z(e){return e.delay_hours>0&&ne(e,["delay_hours"])!==void 0}function En({gate:e,gateText:t,policy:n,keeps:o}){let[s,r]=[y(I(ye)),y(t)];ue(e.workflow.name)||s.set("name",e.workflow.name);let i=s.getIn(["on","schedule",0,"cron"],!0);o.times?s.setIn(["on","schedule"],r.getIn(["on","schedule"],!0)):z(n)&&Object.assign(i,{value:U,comment:" hourly, since the policy has a delay"});let a=r.getIn(["jobs",e.job.id]);o.condition||(String(a.items[0]?.key)==="if"&&(a.commentBefore=void 0),a.delete("if"));let l=s.contents;l.delete("permissions"),l.delete("jobs");for(let c of r.contents.items)(0,k.isScalar)(c.key)&&!["name","run-name","on"].includes(String(c.key.value))&&l.items.push(c);return T(s)}function An(e){let t=y(e),n=t.get("on"),{key:o,value:s}=(0,k.isMap)(n)&&!n.flow&&n.items.find(a=>String(a.key)==="schedule")||{};if(!(0,k.isNode)(o)||!(0,k.isNode)(s)||!o.range||!s.range)return t.deleteIn(["on","schedule"]),T(t);let r=e.slice(0,e.lastIndexOf(`
`,o.range[0])+1),i=e.indexOf(`
`,s.range[1]-1);return r.replace(/(?<=\n) *# Ends delays, and catches up .*\n$/,"")+(i<0?"":e.slice(i+1))}var Se="Warrant's examples/warrant-schedule.yml";function Ie({path:e,lineOf:t}){return{path:e,line:t(["on","schedule"])}}function Ke({workflow:e}){if(!e.on.schedule)return[];let t="The gate's workflow has a `schedule`. After 60 days without activity in a public repository, GitHub disables such a workflow with all its triggers.",n=`Move it to a workflow of its own, like ${Se}. \`warrant init\` does so where the gate is the only job.`;return[h("schedule_in_gate",{...Ie(e),cause:t,fix:n})]}function Ve({crons:e}){let t=_(e.map(n=>n.trim().split(/\s+/)[1]??""));return t.length<=1&&t.every(n=>/^\d+$/.test(n))}function Xe(e,t,n){let o=[t?.workflow,e.workflow].flatMap(i=>i?.on.schedule?i:[]),[s]=o;if(!s){let i="No workflow runs Warrant on a `schedule`, so a delay never runs out by itself.",a=`Save ${Se} as ${Pe}, with the steps of this workflow.`;return[h("missing_trigger",{path:e.workflow.path,cause:i,fix:a})]}return!n||!z(n)||!o.every(Ve)?[]:[h("schedule_too_rare",{...Ie(s),cause:"The policy sets `delay_hours`, but Warrant runs at most daily, so a delay can end a day late or more.",fix:`Set \`cron: "${U}"\`.`})]}function Qe(e,t){if(!t)return[];let n=({uses:p,inputs:Le})=>({uses:p,...Le,"fail-job":null}),[o,s]=[n(e),n(t)],r=Object.keys({...o,...s}).filter(p=>v(o[p])!==v(s[p]));if(r.length===0)return[];let{path:i,lineOf:a}=t.workflow,c=`The scheduled job differs from the gate's in ${d(r.map(p=>`\`${p}\``))}, so the two can give different results.`,u=`Copy the step from ${e.workflow.path}.`;return[h("schedule_differs",{path:i,line:a(["jobs",t.job.id]),cause:c,fix:u})]}function Ne(e,t,n){return[...Ke(e),...e.filesOnly?[]:Xe(e,t,n),...Qe(e,t)]}var Ze={pull_request_target:"a pull request can edit its own gate, or gets no result",issue_comment:"commands such as `/warrant approve` go unheard",issues:"an edit to an issue leaves the approval of its plan standing",pull_request_review:"a review changes no verdict",workflow_run:"a pull request keeps waiting after its checks end",status:"the result of CI outside GitHub Actions is heard late",check_run:"the end of another app's check is heard late",check_suite:"the end of another app's checks is heard late",merge_group:"a merge queue would wait for ever",push:"a new policy or plan approval on the base changes no verdict",label:"an approval outlasts a label that is deleted or renamed"},et=["status","check_run","check_suite","merge_group","push","label"],tt={pull_request_target:["opened","synchronize","reopened"]},nt={pull_request_target:["ready_for_review","stacked","closed"],pull_request_review:["edited"],issues:["closed"],label:["edited","deleted"],workflow_run:["requested","in_progress"]},Fe=["none","read","write"];function K(){return A("",S)}function O({path:e,lineOf:t},...n){return{path:e,line:t(n)}}function $e(e,t,n){let o=m(e.on[t]?.types??tt[t]??n),s=n.filter(l=>!o.includes(l));if(s.length===0)return[];let r=`\`${t}\` does not run on ${d(s,9,"or")}, so a verdict can go out of date.`,i=s.every(l=>nt[t]?.includes(l))?h:f,a=`Set \`types: [${n.join(", ")}]\`.`;return[i("missing_trigger",{...O(e,"on",t),cause:r,fix:a})]}function rt({workflow:e},t,n){let{on:o}=K(),s=Object.values(n?.modes??{}).some(({plan_sources:r})=>r.includes("issue"));return Object.entries(Ze).flatMap(([r,i])=>{if(r==="issues"?!s:!o[r])return[];if(e.on[r])return $e(e,r,m(o[r]?.types));let a=et.includes(r)||r==="workflow_run"&&!t?h:f,l=`The workflow does not run on \`${r}\`, so ${i}.`,c=Object.keys(o[r]??{}).length>0?` ${JSON.stringify(o[r]).replaceAll('"',"").replace(/[:,]/g,"$& ")}`:"",u=`Add \`${r}:${c}\` under \`on\`.`;return[a("missing_trigger",{...O(e,"on"),cause:l,fix:u})]})}function ot(e){let t=e.find(({name:n})=>n===B);return t?$e(t,"pull_request_review",m(K().on.pull_request_review?.types)):[]}function st({workflow:e},t){let n=e.on.pull_request_target??{},o=r=>x(m(n[r]))(t);return Object.keys(n).filter(r=>r.startsWith("paths")||r==="branches"&&!o(r)||r==="branches-ignore"&&o(r)).map(r=>f("trigger_filtered",{...O(e,"on","pull_request_target",r),cause:`The \`${r}\` filter skips pull requests into ${t}, which then wait for ever.`,fix:"Remove the filter."}))}function it({workflow:e},t){if(!e.on.workflow_run)return[];let n=m(e.on.workflow_run.workflows),o=r=>n.some(i=>i.replace(/\\(.)/g,"$1")===r)||x(n)(r),s=t.map(({name:r})=>r).filter(r=>!o(r));return s.length===0?[]:[f("missing_trigger",{...O(e,"on","workflow_run","workflows"),cause:`Warrant does not hear when ${d(s,9,"or")} ends, so a pull request keeps waiting for its checks.`,fix:`Add ${d(s,9)} to \`workflows\`.`})]}function at(e){return Object.values(e?.modes??{}).some(({gates:t})=>t.checks==="all")}function lt({inputs:e}){return!/github\.token|secrets\.GITHUB_TOKEN/i.test(v(e["github-token"]??"github.token"))}function ct(e){let{workflow:t,job:n,filesOnly:o}=e,s=n.fields.permissions??t.permissions;if(lt(e)||s==="write-all")return[];let r=u=>Fe.indexOf(s==="read-all"?"read":v(q(s)[u])),i=o?{contents:"read","pull-requests":"read",statuses:"write"}:q(K().permissions),a=Object.entries(i).filter(([u,p])=>r(u)<Fe.indexOf(v(p))).map(([u,p])=>`\`${u}: ${p}\``);if(a.length===0)return[];let l=O(t,...n.fields.permissions?["jobs",n.id]:[],"permissions"),c=`The job is not given ${d(a,9,"or")}, which Warrant needs to read and publish.`;return[f("missing_permission",{...l,cause:c,fix:`Add ${d(a,9)} under \`permissions\`.`})]}function ut(e,t){let{workflow:n,job:o,uses:s}=e,r=N(e).some(a=>P(t,a));if(s.startsWith("./")?r:!s.startsWith("OWNER/"))return[];let i=s.startsWith("./")?"Run `warrant init` to copy it there.":"Name your copy of the Action.";return[f("action_missing",{...O(n,"jobs",o.id),cause:`There is no Action at \`${s}\`.`,fix:i})]}function dt(e){return e.flatMap(t=>t.jobs.filter(({name:n})=>n===se.all).map(({id:n})=>f("job_named_warrant",{...O(t,"jobs",n),cause:"This job shares its name with the status `warrant`, so GitHub requires both to pass.",fix:"Rename the job."})))}function Hn(e,t,n,o){let s=Y(t),r=e.filesOnly?[]:[...rt(e,s.length>0,o),...ot(t),...st(e,n.defaultBranch),...it(e,at(o)?Te(t):s)],i=ce(t),a=[e,...i?[i]:[]].flatMap(l=>[...ct(l),...ut(l,n)]);return[...r,...Ne(e,i,o),...a,...dt(t)]}import{posix as ft}from"node:path";async function V(e,t,n){let o=`~/contents/${t.split("/").map(encodeURIComponent).join("/")}?ref=${encodeURIComponent(n)}`,s=await e.get(o).catch(E([404],null));return s&&Buffer.from(s.data.content??"","base64")}async function Kn(e,t){let n=await V(e,b,t);return le(n&&{path:b,kind:"file",blob:"",size:n.length,bytes:n})}async function Vn(e,t,n){let o=await V(e,t,n),s=o&&ae(t,o),r=s?.ok?A(t,s.value):[],i=Array.isArray(r)?null:R([r]);if(!i)return!1;let a=N(i);for(let l of a)if(await V(e,ft.normalize(l),n))return!0;return a.length===0}export{f as a,h as b,pt as c,ge as d,$t as e,Lt as f,Mt as g,qt as h,G as i,ye as j,Gt as k,we as l,Ct as m,w as n,Zt as o,en as p,y as q,T as r,C as s,nn as t,cn as u,un as v,B as w,Be as x,Ue as y,ze as z,dn as A,fn as B,gn as C,Y as D,Te as E,bn as F,Pe as G,U as H,z as I,En as J,An as K,lt as L,Hn as M,vt as N,_t as O,kt as P,Ot as Q,xt as R,Et as S,Kn as T,Vn as U};
