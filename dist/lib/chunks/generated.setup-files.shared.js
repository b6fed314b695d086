import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
var e=`# Save as .github/workflows/warrant.yml, and require the commit status \`warrant\` (not this job) on your branch.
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
`,t=`# For repositories that take pull requests from forks. Save as .github/workflows/warrant-review-relay.yml.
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
`,n=`# Save as .github/workflows/warrant-schedule.yml, with the same steps as warrant.yml.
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
`,s=`# Save as .github/workflows/warrant-witness.yml, and require no job of it: the gate waits for its record.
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
`,a=`name: Warrant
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
`,i=`# The GitHub App's manifest. \`warrant app create\` registers an App from it; see docs/guides/host-the-app.md.
name: Warrant
description: Holds a merge until the change has a plan, an authorised person's approval and fresh evidence.
public: false

default_permissions:
  actions: read # to read the witness's record, and to tell workflow runs apart so that the gate's own jobs do not count
  checks: write # to publish the result
  contents: read # the policy, the task folders and the record of pushes
  issues: write # to read plans in issues, hear of comments, and create a label that the repository does not have yet
  members: read # teams named as Brains
  merge_queues: read
  metadata: read
  pull_requests: write # the report, labels and reactions
  statuses: read

default_events:
  - check_run
  - check_suite
  - issue_comment
  - issues
  - label
  - merge_group
  - pull_request
  - pull_request_review
  - push
  - repository
  - status
  - workflow_run
`,o=`MIT License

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
`;export{e as a,t as b,n as c,s as d,a as e,i as f,o as g};
