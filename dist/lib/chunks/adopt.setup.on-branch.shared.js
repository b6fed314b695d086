import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
import{a as ae}from"./sources.github.protection.shared.js";import{a as H,b as p,c as x,e as oe,f as A,g as re}from"./formats.workflow.read.shared.js";import{d as T,f as ie}from"./adopt.setup.project.shared.js";import{g as ne}from"./formats.policy.read.shared.js";import{a as ee}from"./core.model.pull.shared.js";import{g as Z}from"./core.approvals.people.shared.js";import{a as se}from"./sources.github.own-checks.shared.js";import{e as P}from"./sources.github.paging.shared.js";import{d as W}from"./sources.github.errors.shared.js";import{p as j}from"./core.text.glob-budget.shared.js";import{v as te}from"./core.text.decode.shared.js";import{a as N}from"./markdown-it.dist.markdown-it.shared.js";import{b as V,f as X,g as w,h as q,j as Q,t as _}from"./core.text.paths.shared.js";import{b as z,c as d,f as v,i as K,j as b}from"./core.text.words.shared.js";import{d as F}from"./runtime.shared.js";function f(e,t){return{code:e,severity:"problem",...t}}function m(e,t){return{code:e,severity:"note",...t}}function Ve({findings:e}){return e.some(({severity:t})=>t==="problem")}var ot=15368,rt={final:"Warrant",firstPush:"Warrant (admins may push the set-up)"},L=W([403,404],null);async function st(e){let{data:t,headers:n}=await e.get("~");return{defaultBranch:t.default_branch,isPublic:!t.private,isAdmin:t.permissions?.admin===!0,isEnterpriseServer:"x-github-enterprise-version"in n}}async function it(e,t){let[n,o]=await Promise.all([ae(e,t),P(e,"~/rulesets?includes_parents=false").catch(L)]);return n&&{...n,rulesets:o}}function ke({conditions:e},t){let{include:n=[],exclude:o=[]}=e?.workflow_path??{};return(n.length===0||n.includes("~ALL")||_(n)(t))&&!_(o)(t)}async function at(e,t){let n=await e.get("~/actions/policies?per_page=100").catch(L);if(!n||n.data.total_count>n.data.policies.length)return null;let o=n.data.policies.filter(({enforcement:r})=>r==="active"),s=await Promise.all(o.map(async r=>r.rules?r:(await e.get(`~/actions/policies/${r.id}`).catch(L))?.data));return s.every(r=>r!==void 0)?s.filter(r=>ke(r,t)).flatMap(({id:r,name:i,source:a,rules:l=[]})=>l.filter(({type:u})=>u==="restrict_action_events").map(({parameters:u})=>({id:r,name:i,source:a,allowed:u?.allowed_events??[],isOnlyRule:l.length===1}))):null}async function lt(e,t){let n=await P(e,"~/labels");return t.filter(o=>!n.some(({name:s})=>K(s,o)))}var Oe={"role:write":"push","role:maintain":"maintain","role:admin":"admin"};function ue({brains:e,floors:t}){return b([...e,...t.flatMap(n=>n.brains??[])])}function ce(e){return ue(e).filter(t=>t.includes("/"))}function de(e){return ue(e).filter(t=>t.includes("/")||t.startsWith("role:"))}async function wt(e,t){let n=i=>P(e,i).catch(W([403,404],null)),o=de(t),s=o.some(i=>i.startsWith("role:"))?await n("~/collaborators"):null,r=o.map(async i=>{let[a,l]=i.slice(1).split("/"),u=l?await n(`/orgs/${a}/teams/${l}/members`):s?.filter(({permissions:c})=>c?.[Oe[i]??""]);return[i,u?.map(({login:c})=>c)??null]});return new Map(await Promise.all(r))}function le(e,t,n){let o=e.map(r=>de(t).includes(r)?n.get(r):[r]);if(!o.every(r=>Array.isArray(r)))return null;let s=r=>Object.keys(t.signers).some(i=>X(i,r));return b(o.flat().map(V)).filter(r=>!Z({policy:t},r)&&(!t.require_signature||s(r)))}function We(e,t){let n=i=>N.filter(a=>e.modes[a].approvals>=i),o=(i,a,l)=>{if(i.length===0)return[];let c=`${`${z(t.length,"Brain")} can approve${t.length>0?` (${d(t)})`:""}`}, too few for ${a} in ${i.length===N.length?"any mode":d(i,5,"or")}.`;return[(i.join()==="critical"&&a!=="a pull request"?m:f)("too_few_brains",{path:w,cause:c,fix:l})]},s=n(t.length+1),r=e.self_approval||t.length===0?[]:n(t.length).filter(i=>!s.includes(i));return[...o(s,"a pull request",`Add people to \`brains\`, or lower \`modes.${s[0]}.approvals\`.`),...o(r,"a Brain's own pull request","Add a Brain, or set `self_approval: true`.")]}function yt(e,t){let n=le(e.brains,e,t),o=e.floors.filter(s=>s.brains&&le(s.brains,e,t)?.length===0);return[...n?We(e,n):[],...o.map(({paths:s,brains:r=[]})=>f("too_few_brains",{path:w,cause:`A change to ${d(s)} needs ${d(r,5,"or")}, where nobody can approve.`,fix:"Add somebody there, or correct that floor's `brains`."}))]}function vt(e){let t=ce(e);if(t.length===0)return[];let n=`A workflow's own token cannot read ${d(t)}, so no member's approval would count.`;return[f("team_unreadable",{path:w,cause:n,fix:"Name logins instead, give the Action a `github-token` with Members: read, or run the App."})]}function _t(e,t){return ce(e).filter(n=>t.get(n)===null).map(n=>f("team_unreadable",{path:w,cause:`The team ${n} does not exist, or this token cannot see it.`,fix:"Correct its name, or give the token the organization permission Members: read."}))}var M=F(j(),1);var E=`# Save as .github/workflows/warrant.yml, and require the commit status \`warrant\` (not this job) on your branch.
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
    workflows: [CI, Warrant witness, Warrant review relay]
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
`,$=`# For repositories that take pull requests from forks. Save as .github/workflows/warrant-review-relay.yml.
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
`,fe=`# Save as .github/workflows/warrant-schedule.yml, with the same steps as warrant.yml.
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
`,Ot=`# Save as .github/workflows/warrant-witness.yml, and require no job of it: the gate waits for its record.
# It runs the pull request's code, so give it no secret and no permission to write.
name: Warrant witness

on:
  pull_request:

permissions:
  contents: read

jobs:
  witness:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      # The head itself, not GitHub's trial merge, and the history that leads to the base.
      - uses: actions/checkout@fbc6f3992d24b796d5a048ff273f7fcc4a7b6c09 # v5.1.0
        with:
          ref: \${{ github.event.pull_request.head.sha }}
          fetch-depth: 0
          persist-credentials: false
      # Set up your language here. Packages are installed by the \`setup\` steps of the policy's profile.
      - id: witness
        uses: OWNER/warrant@v0 # zizmor: ignore[unpinned-uses] put your copy of Warrant and its commit here
        with:
          job: witness
      # The record of failed tests is uploaded too, so that the report can name them.
      - if: \${{ !cancelled() && steps.witness.outputs.witness-file }}
        uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: warrant-witness
          path: \${{ steps.witness.outputs.witness-file }}
          if-no-files-found: error
          overwrite: true # a re-run replaces the record of its earlier attempt
`,Wt=`name: Warrant
description: Lets a pull request merge only with a plan, an approval of exactly that content, and fresh evidence.
branding:
  icon: check-square
  color: green
inputs:
  job:
    description: >-
      \`gate\` judges a pull request. \`witness\` runs its tests with and without the change, in a \`pull_request\` workflow
      that has checked out its head, and takes no other input.
    default: gate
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
  witness-file:
    description: "With \`job: witness\`, the path of the record, to upload as the artifact \`warrant-witness\`."
runs:
  using: node24
  main: dist/action.js
`,xt=`MIT License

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
`;var g=F(j(),1),xe=80;function y(e){let t=(0,g.parseDocument)(e);return(0,g.visit)(t,{Map:(n,{items:o})=>{for(let[s,{value:r}]of o.entries()){let i=o[s+1]?.key;!(0,g.isScalar)(r)||r.source!==""||!r.comment||!r.range||!(0,g.isScalar)(i)||e.slice(r.range[0],e.indexOf(`
`,r.range[0])).includes("#")||(Object.assign(i,{commentBefore:r.comment,spaceBefore:r.spaceBefore}),Object.assign(r,{comment:void 0,spaceBefore:!1}))}}}),t}function R(e){return e.toString({lineWidth:0,flowCollectionPadding:!1})}function G(e){let t=R(e),n=y(t),o=s=>t.indexOf(`
`,s)-t.lastIndexOf(`
`,s)-1>xe;return(0,g.visit)(n,{Seq:(s,r)=>{r.range&&r.items.length>0&&o(r.range[0])&&(r.flow=!1)}}),R(n)}function Pt(e){let t=!1;return(0,g.visit)((0,g.parseDocument)(e),{Alias:()=>{t=!0}}),t}var Ft=".github/workflows/warrant.yml",qt=".github/workflows/warrant-review-relay.yml",D=String((0,M.parseDocument)($).get("name")),Ae="actions/checkout@fbc6f3992d24b796d5a048ff273f7fcc4a7b6c09 # v5.1.0",Pe=`
uses: ${Ae}
with:
  ref: \${{ github.event.repository.default_branch }}
  sparse-checkout: ${q}
  persist-credentials: false
`;function Re(e){return e.replace(/[*?+[\]\\]|^!/g,"\\$&")}function S(e){return e.replace(/Save as \S+, and r/,"R").replace(/^# Save as .*\n| Save as \S+\./,"")}function Te({given:e,commit:t}){let[n,o]=e.split("@");return t?t===o?{value:e}:{value:`${n}@${t}`,comment:` ${o}`}:{value:e,comment:" zizmor: ignore[unpinned-uses] warrant init could not find its commit"}}function Nt(){return G(y(S($)))}function jt({bases:e,ciNames:t,readsIssues:n,action:o}){let s=y(S(E)),r=(l,u)=>s.setIn(l,s.createNode(b(u),{flow:!0}));r(["on","workflow_run","workflows"],[...t,D].map(Re)),r(["on","push","branches"],e),n||s.deleteIn(["on","issues"]);let i=s.getIn(["jobs","gate","steps"]),a=i.items.at(-1).get("uses",!0);return Object.assign(a,{comment:void 0},o?Te(o):{value:`./${q}`}),o||(i.commentBefore=" Fetches Warrant's own copy from the default branch. Never check out the pull request here.",i.items.unshift((0,M.parseDocument)(Pe).contents)),G(s)}function Mt(e){let n=e.paths.filter(o=>/^\.github\/workflows\/[^/]+\.ya?ml$/.test(o)&&T(e,o)).sort().map(o=>{let s=ie(e,o);return s.ok?x(o,s.value??""):s.problems});return{workflows:n.flatMap(o=>Array.isArray(o)?[]:[o]),problems:n.flatMap(o=>Array.isArray(o)?o:[])}}function I({uses:e}){return e.startsWith("./")?["action.yml","action.yaml"].map(t=>`${e}/${t}`):[]}function Ee(e){return e.jobs.length===1&&oe(e)!==null}function C(e){let t=n=>n!==void 0&&(n.branches?p(n.branches).some(o=>o.includes("*")):!n.tags&&!n["tags-ignore"]);return e.filter(n=>!A([n])&&!Ee(n)&&(n.on.pull_request||n.on.pull_request_target||t(n.on.push)))}function he(e){let t=C(e),n=({on:o})=>!!(o.pull_request_review||o.pull_request_review_comment);return e.filter(o=>t.includes(o)||n(o)&&!A([o]))}function pe({on:e},t){let n=p(e.workflow_run?.workflows);return n.some(o=>o.replace(/\\(.)/g,"$1")===t)||_(n)(t)}function Dt({on:e,jobs:t},n){if(!e.pull_request)return[];let{branches:o=n,types:s=["opened","synchronize"],...r}=e.pull_request;if(!["opened","synchronize"].every(l=>p(s).includes(l))||!p(o).includes(n)||Object.keys(r).length>0)return[];let a=({name:l,fields:u})=>!l.includes("${{")&&["if","needs","strategy","uses","continue-on-error"].every(c=>!(c in u));return t.filter(a).map(({name:l})=>l)}var k=F(j(),1);var me=".github/workflows/warrant-schedule.yml",J="17 * * * *";function B(e){return e.delay_hours>0&&Q(e,["delay_hours"])!==void 0}function Vt({gate:e,gateText:t,policy:n,keeps:o}){let[s,r]=[y(S(fe)),y(t)];se(e.workflow.name)||s.set("name",e.workflow.name);let i=s.getIn(["on","schedule",0,"cron"],!0);o.times?s.setIn(["on","schedule"],r.getIn(["on","schedule"],!0)):B(n)&&Object.assign(i,{value:J,comment:" hourly, since the policy has a delay"});let a=r.getIn(["jobs",e.job.id]);o.condition||(String(a.items[0]?.key)==="if"&&(a.commentBefore=void 0),a.delete("if"));let l=s.contents;l.delete("permissions"),l.delete("jobs");for(let u of r.contents.items)(0,k.isScalar)(u.key)&&!["name","run-name","on"].includes(String(u.key.value))&&l.items.push(u);return R(s)}function Xt(e){let t=y(e),n=t.get("on"),{key:o,value:s}=(0,k.isMap)(n)&&!n.flow&&n.items.find(a=>String(a.key)==="schedule")||{};if(!(0,k.isNode)(o)||!(0,k.isNode)(s)||!o.range||!s.range)return t.deleteIn(["on","schedule"]),R(t);let r=e.slice(0,e.lastIndexOf(`
`,o.range[0])+1),i=e.indexOf(`
`,s.range[1]-1);return r.replace(/(?<=\n) *# Ends delays, and catches up .*\n$/,"")+(i<0?"":e.slice(i+1))}var ge="Warrant's examples/warrant-schedule.yml";function be({path:e,lineOf:t}){return{path:e,line:t(["on","schedule"])}}function Se({workflow:e}){if(!e.on.schedule)return[];let t="The gate's workflow has a `schedule`. After 60 days without activity in a public repository, GitHub disables such a workflow with all its triggers.",n=`Move it to a workflow of its own, like ${ge}. \`warrant init\` does so where the gate is the only job.`;return[m("schedule_in_gate",{...be(e),cause:t,fix:n})]}function Ie({crons:e}){let t=b(e.map(n=>n.trim().split(/\s+/)[1]??""));return t.length<=1&&t.every(n=>/^\d+$/.test(n))}function Fe(e,t,n){let o=[t?.workflow,e.workflow].flatMap(i=>i?.on.schedule?i:[]),[s]=o;if(!s){let i="No workflow runs Warrant on a `schedule`, so a delay never runs out by itself.",a=`Save ${ge} as ${me}, with the steps of this workflow.`;return[m("missing_trigger",{path:e.workflow.path,cause:i,fix:a})]}return!n||!B(n)||!o.every(Ie)?[]:[m("schedule_too_rare",{...be(s),cause:"The policy sets `delay_hours`, but Warrant runs at most daily, so a delay can end a day late or more.",fix:`Set \`cron: "${J}"\`.`})]}function qe(e,t){if(!t)return[];let n=({uses:h,inputs:_e})=>({uses:h,..._e,"fail-job":null}),[o,s]=[n(e),n(t)],r=Object.keys({...o,...s}).filter(h=>v(o[h])!==v(s[h]));if(r.length===0)return[];let{path:i,lineOf:a}=t.workflow,u=`The scheduled job differs from the gate's in ${d(r.map(h=>`\`${h}\``))}, so the two can give different results.`,c=`Copy the step from ${e.workflow.path}.`;return[m("schedule_differs",{path:i,line:a(["jobs",t.job.id]),cause:u,fix:c})]}function we(e,t,n){return[...Se(e),...e.filesOnly?[]:Fe(e,t,n),...qe(e,t)]}var Ne={pull_request_target:"a pull request can edit its own gate, or gets no result",issue_comment:"commands such as `/warrant approve` go unheard",issues:"an edit to an issue leaves the approval of its plan standing",pull_request_review:"a review changes no verdict",workflow_run:"a pull request keeps waiting after its checks end",status:"the result of CI outside GitHub Actions is heard late",check_run:"the end of another app's check is heard late",check_suite:"the end of another app's checks is heard late",merge_group:"a merge queue would wait for ever",push:"a new policy or plan approval on the base changes no verdict",label:"an approval outlasts a label that is deleted or renamed"},je=["status","check_run","check_suite","merge_group","push","label"],He={pull_request_target:["opened","synchronize","reopened"]},Le={pull_request_target:["ready_for_review","stacked","closed"],pull_request_review:["edited"],issues:["closed"],label:["edited","deleted"],workflow_run:["requested","in_progress"]},ye=["none","read","write"];function Y(){return x("",E)}function O({path:e,lineOf:t},...n){return{path:e,line:t(n)}}function ve(e,t,n){let o=p(e.on[t]?.types??He[t]??n),s=n.filter(l=>!o.includes(l));if(s.length===0)return[];let r=`\`${t}\` does not run on ${d(s,9,"or")}, so a verdict can go out of date.`,i=s.every(l=>Le[t]?.includes(l))?m:f,a=`Set \`types: [${n.join(", ")}]\`.`;return[i("missing_trigger",{...O(e,"on",t),cause:r,fix:a})]}function $e({workflow:e},t,n){let{on:o}=Y(),s=Object.values(n?.modes??{}).some(({plan_sources:r})=>r.includes("issue"));return Object.entries(Ne).flatMap(([r,i])=>{if(r==="issues"?!s:!o[r])return[];if(e.on[r])return ve(e,r,p(o[r]?.types));let a=je.includes(r)||r==="workflow_run"&&!t?m:f,l=`The workflow does not run on \`${r}\`, so ${i}.`,u=Object.keys(o[r]??{}).length>0?` ${JSON.stringify(o[r]).replaceAll('"',"").replace(/[:,]/g,"$& ")}`:"",c=`Add \`${r}:${u}\` under \`on\`.`;return[a("missing_trigger",{...O(e,"on"),cause:l,fix:c})]})}function Ge(e){let t=e.find(({name:n})=>n===D);return t?ve(t,"pull_request_review",p(Y().on.pull_request_review?.types)):[]}function Me(e,t){let n=o=>_(p(e[o]))(t);return Object.keys(e).filter(o=>o.startsWith("paths")||o==="branches"&&!n(o)||o==="branches-ignore"&&n(o))}function De({workflow:e},t){return Me(e.on.pull_request_target??{},t).map(n=>f("trigger_filtered",{...O(e,"on","pull_request_target",n),cause:`The \`${n}\` filter skips pull requests into ${t}, which then wait for ever.`,fix:"Remove the filter."}))}function Ce({workflow:e},t){if(!e.on.workflow_run)return[];let n=b(t.map(({name:o})=>o)).filter(o=>!pe(e,o));return n.length===0?[]:[f("missing_trigger",{...O(e,"on","workflow_run","workflows"),cause:`Warrant does not hear when ${d(n,9,"or")} ends, so a pull request keeps waiting for its checks.`,fix:`Add ${d(n,9)} to \`workflows\`.`})]}function Je(e){return Object.values(e?.modes??{}).some(({gates:t})=>t.checks==="all")}function Be({inputs:e}){return!/github\.token|secrets\.GITHUB_TOKEN/i.test(v(e["github-token"]??"github.token"))}function Ye(e){let{workflow:t,job:n,filesOnly:o}=e,s=n.fields.permissions??t.permissions;if(Be(e)||s==="write-all")return[];let r=c=>ye.indexOf(s==="read-all"?"read":v(H(s)[c])),i=o?{contents:"read","pull-requests":"read",statuses:"write"}:H(Y().permissions),a=Object.entries(i).filter(([c,h])=>r(c)<ye.indexOf(v(h))).map(([c,h])=>`\`${c}: ${h}\``);if(a.length===0)return[];let l=O(t,...n.fields.permissions?["jobs",n.id]:[],"permissions"),u=`The job is not given ${d(a,9,"or")}, which Warrant needs to read and publish.`;return[f("missing_permission",{...l,cause:u,fix:`Add ${d(a,9)} under \`permissions\`.`})]}function Ue(e,t){let{workflow:n,job:o,uses:s}=e,r=I(e).some(a=>T(t,a));if(s.startsWith("./")?r:!s.startsWith("OWNER/"))return[];let i=s.startsWith("./")?"Run `warrant init` to copy it there.":"Name your copy of the Action.";return[f("action_missing",{...O(n,"jobs",o.id),cause:`There is no Action at \`${s}\`.`,fix:i})]}function ze(e){return e.flatMap(t=>t.jobs.filter(({name:n})=>n===ee.all).map(({id:n})=>f("job_named_warrant",{...O(t,"jobs",n),cause:"This job shares its name with the status `warrant`, so GitHub requires both to pass.",fix:"Rename the job."})))}function hn(e,t,n,o){let s=C(t),r=t.filter(({path:u})=>u===o?.witness?.workflow),i=e.filesOnly?[]:[...$e(e,s.length+r.length>0,o),...Ge(t),...De(e,n.defaultBranch),...Ce(e,[...Je(o)?he(t):s,...r])],a=re(t),l=[e,...a?[a]:[]].flatMap(u=>[...Ye(u),...Ue(u,n)]);return[...i,...we(e,a,o),...l,...ze(t)]}import{posix as Ke}from"node:path";async function U(e,t,n){let o=`~/contents/${t.split("/").map(encodeURIComponent).join("/")}?ref=${encodeURIComponent(n)}`,s=await e.get(o).catch(W([404],null));return s&&Buffer.from(s.data.content??"","base64")}async function _n(e,t){let n=await U(e,w,t);return ne(n&&{path:w,kind:"file",blob:"",size:n.length,bytes:n})}async function kn(e,t,n){let o=await U(e,t,n),s=o&&te(t,o),r=s?.ok?x(t,s.value):[],i=Array.isArray(r)?null:A([r]);if(!i)return!1;let a=I(i);for(let l of a)if(await U(e,Ke.normalize(l),n))return!0;return a.length===0}export{f as a,m as b,Ve as c,de as d,wt as e,yt as f,vt as g,_t as h,$ as i,fe as j,Ot as k,Wt as l,xt as m,y as n,R as o,G as p,Pt as q,Ft as r,qt as s,D as t,Ae as u,Re as v,S as w,Te as x,Nt as y,jt as z,Mt as A,C as B,he as C,pe as D,Dt as E,me as F,J as G,B as H,Vt as I,Xt as J,O as K,Me as L,Be as M,Ue as N,hn as O,ot as P,rt as Q,st as R,it as S,at as T,lt as U,_n as V,kn as W};
