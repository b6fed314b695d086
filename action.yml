name: Warrant
description: Lets a pull request merge only with a plan, an approval of exactly that content, and fresh evidence.
branding:
  icon: check-square
  color: green
inputs:
  job:
    description: >-
      `gate` judges a pull request. `witness` runs its tests with and without the change, in a `pull_request` workflow
      that has checked out its head, and takes no other input.
    default: gate
  github-token:
    description: Reads the pull request and publishes the result.
    default: ${{ github.token }}
  gates:
    description: >-
      `all`, published as the status `warrant`; or `files`, published as `warrant/files`, which judges only
      the task's files and ignores approvals on GitHub, and CI.
    default: all
  comment:
    description: Whether to keep the report as one comment on the pull request.
    default: "true"
  fail-job:
    description: Whether the job fails unless the verdict is `clear`. It always does if the result cannot be published.
    default: "true"
  retry-minutes:
    description: For how long the job tries again when GitHub fails and an outdated pass may still be shown.
    default: "5"
  seal-key:
    description: An Ed25519 private key in PEM, from a secret. With it, the result is sealed for `warrant audit`.
outputs:
  conclusion:
    description: "`clear`, `waiting`, `obstructed`, or `error` when there is no verdict. Empty when no one pull request was judged."
  mode:
    description: The effective mode.
  verdict-file:
    description: The path of the verdict as JSON.
  seal-file:
    description: The path of the seal, when `seal-key` is given and one pull request was judged.
  witness-file:
    description: "With `job: witness`, the path of the record, to upload as the artifact `warrant-witness`."
runs:
  using: node24
  main: dist/action.js
