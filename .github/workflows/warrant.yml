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
        || contains(github.event.comment.body || github.event.review.body, '／')
        || contains(github.event.comment.body || github.event.review.body, '/ｗ')
        || (startsWith(github.event.comment.body || github.event.review.body, '/')
          && !((github.event.comment.body || github.event.review.body) >= '/a' && (github.event.comment.body || github.event.review.body) < '/w'))
        || contains(toJSON(github.event.comment.body || github.event.review.body), '\n/')
        || contains(github.event.changes.body.from, '/warrant')
        || contains(github.event.changes.body.from, '／')
        || contains(github.event.changes.body.from, '/ｗ')
        || startsWith(github.event.changes.body.from, '/')
        || contains(toJSON(github.event.changes.body.from), '\n/')
        || (github.event.action == 'edited' && !github.event.changes.body))
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      # The default branch's own build judges the pull request, whose files are never checked out.
      - uses: actions/checkout@fbc6f3992d24b796d5a048ff273f7fcc4a7b6c09 # v5.1.0
        with:
          ref: ${{ github.event.repository.default_branch }}
          persist-credentials: false
          sparse-checkout: dist
      - uses: ./
        with:
          fail-job: false # the status carries the verdict; a failed job would linger after it clears
