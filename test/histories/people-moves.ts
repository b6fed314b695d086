// What people say and do on a pull request, each done on the sandbox and told to the model.
import { APPROVED, HOLD } from '../bot/stage.ts';
import type { Head, PullModel, Source } from './pull-model.ts';
import { AUTHOR, FIRST_WORDING, ISSUE, type Move, type Said, type Turn, textOf, type Wording } from './repository.ts';

type ReviewState = 'APPROVE' | 'REQUEST_CHANGES' | 'COMMENT';

interface Command {
  words: string;
  tell?(model: PullModel, by: string, source: Source): unknown;
  /** Set if an approving review that says this is no approval. */
  overrules?: boolean;
  approves?: boolean;
}

const granting = (words: string, kind: Parameters<PullModel['grant']>[0], named?: Head): Command => ({
  words,
  tell: (model, by, source) => model.grant(kind, by, source, named),
  approves: kind === 'approval',
});

const COMMANDS = {
  approve: () => granting('approve', 'approval'),
  'approve a commit': ({ pull, pushes, pick }) => {
    const { head } = pick(pushes[pull.branch].toReversed());
    const overrules = head.sha !== pull.model.head().sha;
    return { ...granting(`approve ${head.sha.slice(0, 12)}`, 'approval', head), overrules };
  },
  'approve the plan': () => ({ words: 'approve plan', overrules: true }),
  revoke: () => ({ words: 'revoke', tell: (model, by, source) => model.revoke(by, source), overrules: true }),
  hold: () => ({ words: 'hold wait', tell: (model, by, source) => model.hold(by, source), overrules: true }),
  unhold: () => ({ words: 'unhold', tell: (model, by, source) => model.lift(by, source) }),
  'raise the mode': () => ({ words: 'mode light risky', tell: (model, by, source) => model.raise(by, source) }),
  'lower the mode': async ({ catchUp }) => {
    // The label that records a raise counts as a raise of its own, from the time when the bot applies it.
    await catchUp();
    return granting('mode ultra_light harmless', 'lowering');
  },
  waive: () => granting('waive paired fine', 'waiver'),
  emergency: () => granting('emergency outage', 'emergency'),
  ask: ({ pick }) => ({ words: pick(['recheck', 'explain', 'help']) }),
  mistype: ({ pick }) => ({ words: pick(['unapprove', 'approve once CI passes']), overrules: true }),
} satisfies Record<string, (turn: Turn) => Command | Promise<Command>>;

type CommandName = keyof typeof COMMANDS;

const commandIn = ({ id }: Said): Source => `command ${id}`;
const stateOf = ({ id }: Said): Source => `review ${id}`;

function comment(name: CommandName): Move {
  return async (turn) => {
    const { github, pull, by } = turn;
    const { words, tell }: Command = await COMMANDS[name](turn);
    const id = await github.as(by).comment(pull.number, `/warrant ${words}`);
    pull.comments.push({ id });
    tell?.(pull.model, by, commandIn({ id }));
  };
}

function review(asked: ReviewState | 'any', name?: CommandName): Move {
  return async (turn) => {
    const { github, pull, by, pick } = turn;
    const chosen = asked === 'any' ? pick<ReviewState>(['COMMENT', 'APPROVE', 'APPROVE', 'REQUEST_CHANGES']) : asked;
    const state = by === pull.author ? 'COMMENT' : chosen;
    const command: Command | undefined = name && (await COMMANDS[name](turn));
    const id = await github
      .as(by)
      .review(pull.number, state, command && { body: `Read.\n\n/warrant ${command.words}` });
    pull.reviews.push({ id, dismissible: state !== 'COMMENT' });
    if (state === 'REQUEST_CHANGES') pull.model.object(by, stateOf({ id }));
    if (state === 'APPROVE' && !command?.overrules) {
      pull.model.withdrawObjection(by);
      pull.model.grant('approval', by, stateOf({ id }));
    }
    if (!(state === 'REQUEST_CHANGES' && command?.approves)) command?.tell?.(pull.model, by, commandIn({ id }));
    // GitHub's times cannot tell which commit was the head, if a push follows within the second.
    if (name === 'approve a commit') github.advance(1);
  };
}

function toggle(how: 'label' | 'unlabel', label: string, tell: (model: PullModel, by: string) => unknown): Move {
  return async ({ github, pull, by }) => {
    if (github.labels(pull.number).includes(label) === (how === 'label')) return;
    await github.as(by)[how](pull.number, label);
    tell(pull.model, by);
  };
}

const asWriter = ({ by }: Turn) => (by === 'triager' ? 'agent' : by);

function spoil(how: 'edit' | 'delete', list: 'comments' | 'reviews'): Move {
  return async (turn) => {
    const { github, pull, pick } = turn;
    // The bot labels no closed pull request, and a command that is gone before it has done so is beyond any rule.
    if (pull[list].length === 0 || !pull.model.isOpen()) return;
    const said = pick(pull[list].toReversed());
    const writer = github.as(asWriter(turn));
    const text = `${pick(['/warrant approve', 'Never mind.'])}\nEdited at ${github.world.nextId()}.`;
    if (list === 'reviews') await writer.editReview(pull.number, said.id, text);
    else if (how === 'edit') await writer.editComment(said.id, text);
    else await writer.deleteComment(pull.comments.splice(pull.comments.indexOf(said), 1)[0]?.id as number);
    pull.model.spoil(commandIn(said));
  };
}

function rewrite(place: 'description' | 'issue', what: 'plan' | 'rest'): Move {
  return async ({ github, pull, issue, pick }) => {
    const { number, opening, versions, model } = place === 'issue' ? issue : pull.description;
    const old = versions.at(-1) as Wording;
    const edits: Partial<Wording>[] =
      what === 'plan'
        ? [{ criterion: old.criterion === FIRST_WORDING.criterion ? 'may be right' : FIRST_WORDING.criterion }]
        : [{ ticked: !old.ticked }, { remark: `Picture ${versions.length}.` }];
    const wording = { ...old, ...pick(edits) };
    await github.as('agent').edit(number, { body: textOf(opening, wording) });
    versions.push(wording);
    model.rewrite(github.now(), what === 'plan');
  };
}

export const TEXT_MOVES: Record<string, Move> = {
  "edit the description's plan": rewrite('description', 'plan'),
  "edit the issue's plan": rewrite('issue', 'plan'),
  'edit the description harmlessly': rewrite('description', 'rest'),
  'edit the issue harmlessly': rewrite('issue', 'rest'),
  'close or reopen the issue': async ({ github, issue }) => {
    await github.as(AUTHOR)[github.issue(ISSUE).state === 'open' ? 'close' : 'reopen'](ISSUE);
    issue.model.closeOrReopen(github.now());
  },
  'erase a version': async ({ github, pull, issue, pick, sendsNoEvent }) => {
    const earlier = [pull.description, issue].flatMap((text) =>
      text.versions.slice(0, -1).map((_, version) => ({ text, version })),
    );
    if (earlier.length === 0) return;
    const { text, version } = pick(earlier);
    await github.as(AUTHOR).eraseVersion(text.number, version);
    text.model.erase(version);
    sendsNoEvent();
  },
};

/** None of these may turn a block into a pass, once the gate has seen what they spoil. */
export const SPOILING_MOVES: Record<string, Move> = {
  'edit a comment': spoil('edit', 'comments'),
  'delete a comment': spoil('delete', 'comments'),
  'edit a review': spoil('edit', 'reviews'),
};

export const ACTS: Record<string, Move> = {
  label: toggle('label', APPROVED, (model, by) => model.grant('approval', by)),
  unlabel: toggle('unlabel', APPROVED, (model, by) => model.removeLabel(by)),
  'add the hold label': toggle('label', HOLD, (model, by) => model.holdByLabel(by)),
  'remove the hold label': toggle('unlabel', HOLD, (model, by) => model.lift(by)),
  'approving review': review('APPROVE'),
  'request changes': review('REQUEST_CHANGES'),
  'comment-only review': review('COMMENT'),
  dismiss: async (turn) => {
    const { github, pull, pick } = turn;
    const standing = pull.reviews.filter(({ dismissible }) => dismissible);
    if (standing.length === 0) return;
    const said = Object.assign(pick(standing.toReversed()), { dismissible: false });
    await github.as(asWriter(turn)).dismiss(pull.number, said.id);
    pull.model.dismiss(asWriter(turn), stateOf(said), commandIn(said));
  },
  ...Object.fromEntries(
    (Object.keys(COMMANDS) as CommandName[]).flatMap((name) => [
      [name, comment(name)],
      [`${name} in a review`, review('any', name)],
    ]),
  ),
};
