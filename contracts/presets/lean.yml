# The preset `lean`: the plan where it was written, approval on GitHub, and CI as evidence.
# It is laid over full.yml, which has every value that is not here.
contributors_may_approve: false

size_ignore:
  # Tests, fixtures and snapshots
  - "**/{test,tests,__tests__,testdata,fixtures,__fixtures__,__snapshots__}/**"
  - "**/*.{test,spec}.*"
  - "**/{*_test.*,test_*.py,*_spec.rb}"
  - "**/*.{snap,golden}"
  # Prose with its pictures, changelogs and changesets
  - "**/*.{md,markdown,rst,adoc}"
  - "**/{doc,docs}/**/*.{mdx,png,jpg,jpeg,gif,webp,svg}"
  - "**/{README,CHANGELOG,CHANGES,HISTORY,NEWS}{,.txt}"
  - "**/{changelog.d,newsfragments}/**"
  # Notices
  - "**/{LICENSE,LICENCE,LICENSES,COPYING,NOTICE,NOTICES,THIRD_PARTY_NOTICES,AUTHORS,CONTRIBUTORS}{,.txt}"
  # Translations
  - "**/*.{po,pot,xlf,xliff,arb,ftl,strings,xcstrings}"
  - "**/{locale,locales,i18n,l10n,translations}/**/*.{json,yml,yaml,toml,properties}"
  - "**/values-*/strings.xml"

# Agents follow these files, so they are never prose.
size_keep:
  - "**/{AGENTS,CLAUDE,GEMINI,SKILL}{,.*}.md"
  - "**/*.{prompt,instructions,agent,chatmode}.md"
  - "**/{skills,prompts}/**/*.md"
  - "**/.{agent,agents,claude,clinerules,codex,cursor,gemini,opencode,roo,windsurf}/**"
  - .github/copilot-instructions.md
  - .github/{agents,instructions,warrant}/**
  - .kiro/steering/**

size_ignore_moves: true
size_removed_weight: 0.25
vendor_folders: [vendor, third_party, node_modules, Pods]
routine: [revert, release, action_versions]

code_owners: note

modes:
  ultra_light:
    plan_sources: [folder, file, issue, description]
    gates:
      checks: all
  light:
    plan_sources: [folder, file, issue, description]
    plan_needs: [goal]
    gates:
      self_review: if_present
      plan_review: if_present
      checks: all
      acceptance: note
      proof: note
      coverage: note
      optimization: if_present
      external_review: if_present
      handoff: if_present
  standard:
    plan_sources: [folder, file, issue, description]
    plan_needs: [goal, criteria_or_tests]
    gates:
      self_review: if_present
      plan_review: if_present
      plan_approval: act
      scope: if_listed
      checks: all
      acceptance: checked
      proof: note
      coverage: note
      optimization: if_present
      external_review: if_present
      handoff: if_present
  high_risk:
    plan_sources: [folder, file, issue, description]
    plan_needs: [goal, criteria]
    gates:
      self_review: if_present
      plan_review: if_present
      plan_approval: act
      scope: if_listed
      checks: all
      acceptance: checked
      proof: true
      coverage: note
      optimization: if_present
      external_review: if_present
      handoff: if_present
  critical:
    gates:
      plan_approval: act
      checks: all
      acceptance: witnessed
      proof: true
      coverage: note
