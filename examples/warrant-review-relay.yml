# For repositories that take pull requests from forks. Save as .github/workflows/warrant-review-relay.yml.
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
        || contains(github.event.review.body, '／')
        || contains(github.event.review.body, '/ｗ')
        || (startsWith(github.event.review.body, '/')
          && !(github.event.review.body >= '/a' && github.event.review.body < '/w'))
        || contains(toJSON(github.event.review.body), '\n/')
        || contains(github.event.changes.body.from, '/warrant')
        || contains(github.event.changes.body.from, '／')
        || contains(github.event.changes.body.from, '/ｗ')
        || startsWith(github.event.changes.body.from, '/')
        || contains(toJSON(github.event.changes.body.from), '\n/')
        || (github.event.action == 'edited' && !github.event.changes.body))
    runs-on: ubuntu-latest
    steps:
      - run: "true"
