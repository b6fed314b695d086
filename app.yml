# The GitHub App's manifest. `warrant app create` registers an App from it; see docs/guides/host-the-app.md.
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
