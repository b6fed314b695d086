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
      # The default branch's own build judges the pull request, whose files are never checked out.
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.event.repository.default_branch }}
          persist-credentials: false
          sparse-checkout: dist
      - uses: ./
        with:
          fail-job: false # the status carries the verdict; a failed job would linger after it clears
