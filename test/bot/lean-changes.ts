// Changes as people and agents make them, with nothing written for the gate.
import type { Files } from '../sandbox/index.ts';
import { code, LEAN_BASE, modules } from './lean.ts';

const PACKAGES = Array.from({ length: 20 }, (_, at) => `packages/widget-${at}`);

function packagesAt(version: string): Files {
  const manifest = (name: string) =>
    JSON.stringify({ name, version, dependencies: { '@shop/core': version } }, null, 2);
  return Object.fromEntries(
    PACKAGES.flatMap((folder) => [
      [`${folder}/package.json`, `${manifest(folder)}\n`],
      [`${folder}/CHANGELOG.md`, `# Changes\n\n## ${version}\n\n- Follows the core.\n`],
    ]),
  );
}

export const SHOP = { ...LEAN_BASE, ...packagesAt('1.4.0'), 'README.md': 'A shop.\n', 'src/tax.ts': code('tax', 60) };

export interface Example {
  title: string;
  body: string;
  change: Files;
  mode: string;
}

const feature = (name: string, body: string): Example => ({
  title: `Add ${name}`,
  body,
  change: modules(`src/${name}`),
  mode: 'standard',
});

const withFolder = (name: string, folder: string, documents: Record<string, string>): Example => ({
  title: `Add ${name}`,
  body: '',
  change: {
    ...modules(`src/${name}`),
    ...Object.fromEntries(Object.entries(documents).map(([file, text]) => [`${folder}/${file}`, text])),
  },
  mode: 'standard',
});

export const EXAMPLES: Record<string, Example> = {
  'a 44-line fix': {
    title: 'Round tax once',
    body: 'Tax was rounded for each item, so a large order was a few cents off.',
    change: { 'src/tax.ts': code('tax', 60) + code('rounded', 44) },
    mode: 'light',
  },
  'a feature as Claude Code describes one': feature(
    'coupons',
    `## Summary
- Add coupons that take a share off the basket's total
- Refuse a coupon after its last day

## Test plan
- [x] \`npm test\` passes
- [ ] Enter a coupon at the checkout and see the total drop

🤖 Generated with [Claude Code](https://claude.com/claude-code)`,
  ),
  'a feature as Codex describes one': feature(
    'wishlists',
    `### Motivation
- Customers lose track of things that they mean to buy later.

### Description
- Added a wish list for each account, with a page that shows it.

### Testing
- Ran \`npm test\`, which passed.

------
[Codex Task](https://chatgpt.com/codex/tasks/task_e_0123)`,
  ),
  'a feature as Copilot describes one': feature(
    'receipts',
    `Customers had no proof of purchase. A receipt is now mailed once an order is paid.

## Changes

- **Receipts**: built from the order and sent by the mailer

## Testing

- A paid order sends one receipt
- An unpaid order sends none

<!-- START COPILOT CODING AGENT TIPS -->
---

💡 You can make Copilot smarter by setting up custom instructions.`,
  ),
  'an OpenSpec change': withFolder('returns', 'openspec/changes/add-returns', {
    'proposal.md':
      '## Why\n\nCustomers must phone us to return an item.\n\n## What Changes\n\n- Add a form for returns\n',
    'tasks.md': '## 1. Build\n\n- [x] 1.1 Add the form\n- [x] 1.2 Test it\n',
    'specs/returns/spec.md': `## ADDED Requirements

### Requirement: Returning an item
The shop SHALL accept a return for thirty days.

#### Scenario: In time
- **WHEN** a customer returns an item after a week
- **THEN** the return is accepted
`,
  }),
  'a spec-kit change': withFolder('ratings', 'specs/003-ratings', {
    'spec.md': `# Feature Specification: Ratings

## User Scenarios & Testing

### User Story 1 - Rate a purchase (Priority: P1)

A customer gives stars to something that they bought.

**Acceptance Scenarios**:

1. **Given** a delivered order, **When** the customer gives four stars, **Then** the item shows them

## Requirements

- **FR-001**: The shop MUST keep one rating for each customer and item.
`,
    'plan.md': '# Implementation Plan: Ratings\n\n## Summary\n\nStore ratings beside the items, and show their mean.\n',
    'tasks.md': '# Tasks: Ratings\n\n- [X] T001 Store ratings in src/ratings/part-0.ts\n- [X] T002 Show the mean\n',
  }),
  'a Kiro change': withFolder('stock', '.kiro/specs/stock-alerts', {
    'requirements.md': `# Requirements Document

## Introduction

Customers can ask to be told when an item is back in stock.

## Requirements

### Requirement 1

**User Story:** As a customer, I want an alert, so that I need not keep looking.

#### Acceptance Criteria

1. WHEN an item is restocked THEN the system SHALL mail everybody who asked
`,
    'design.md': '# Design Document\n\n## Overview\n\nA table of requests, read on each delivery.\n',
    'tasks.md': '# Implementation Plan\n\n- [x] 1. Store the requests\n  - _Requirements: 1.1_\n',
  }),
  'a long README': {
    title: 'Explain how to run the shop',
    body: '',
    change: { 'README.md': Array.from({ length: 1200 }, (_, step) => `Step ${step} of running the shop.\n`).join('') },
    mode: 'ultra_light',
  },
  'a release over many packages': {
    title: 'Release 1.5.0',
    body: '',
    change: packagesAt('1.5.0'),
    mode: 'light',
  },
};
