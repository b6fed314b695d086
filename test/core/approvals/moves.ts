// What people do to a pull request, each done on the sandbox and told to the models.
import { APPROVED, HOLD, type handlesFor, lines } from '../../bot/stage.ts';
import { AUTHOR, type Change, type Model, type Place } from './model.ts';

export const FIRST: Change = { line: 'fixed', executable: false, guarded: false };

/** A description or an issue. Only `criterion` is part of the plan. */
export interface Wording {
  criterion: string;
  ticked: boolean;
  remark: string;
}

export const FIRST_WORDING: Wording = { criterion: 'is right', ticked: false, remark: 'None.' };
export const ISSUE = 1;

export function textOf(place: Place, { criterion, ticked, remark }: Wording): string {
  const opening = place === 'description' ? `The notes had a wrong line.\n\nFixes #${ISSUE}` : 'The notes mislead.';
  const item = `- [${ticked ? 'x' : ' '}] The line that the ${place} means ${criterion}`;
  return `${opening}\n\n## Acceptance criteria\n\n${item}\n\n## Screenshots\n\n${remark}\n`;
}

export interface Play {
  pr: ReturnType<typeof handlesFor>;
  tell(what: (model: Model) => unknown): void;
  /** Every head so far, with the change that it held. */
  heads: { sha: string; change: Change }[];
  comments: number[];
  reviews: number[];
  baseMoves: number;
  /** Every version so far of each text. */
  versions: Record<Place, Wording[]>;
}

/** `pick` chooses among whatever there is to choose from. */
type Move = (play: Play, by: string, pick: <T>(options: T[]) => T) => unknown;

const current = ({ heads }: Play) => heads.at(-1) as Play['heads'][number];

function pushed(play: Play, sha: string, change = current(play).change) {
  play.heads.push({ sha, change });
  play.tell((model) => model.push(change, play.pr.github.now()));
}

/** The files that give a change, over whatever the revision has of the base's edits. */
function filesFor({ pr }: Play, change: Change, over: string | number) {
  const text = (pr.github.file(over, 'notes.txt') as string).split('\n').with(2, change.line).join('\n');
  return {
    'notes.txt': { content: text, mode: change.executable ? '100755' : '100644' },
    'guarded.txt': change.guarded ? 'new\n' : null,
  };
}

function edit(how: 'commit' | 'amend' | 'hide in a merge'): Move {
  return (play, _, pick) => {
    const { github, pull } = play.pr;
    const old = current(play).change;
    const edits = [
      FIRST,
      { line: 'fixed ' },
      { line: 'other' },
      { executable: !old.executable },
      { guarded: !old.guarded },
    ];
    const change = { ...old, ...pick<Partial<Change>>(edits) };
    const [agent, time] = [github.as('agent'), github.now() - 3600];
    const sha =
      how === 'hide in a merge'
        ? agent.mergeBase(pull, { files: filesFor(play, change, 'main') })
        : agent[how](pull, filesFor(play, change, pull), { time });
    pushed(play, sha, change);
  };
}

function followBase(how: 'rebase' | 'mergeBase'): Move {
  return (play) => {
    const { github, pull } = play.pr;
    const turn = ++play.baseMoves;
    const files = { 'notes.txt': lines({ 20: `base ${Math.floor(turn / 2)}` }), 'other.txt': `${turn}\n` };
    github.as(AUTHOR).forcePush('release', github.as(AUTHOR).commit('main', files));
    // A rebase drops merge commits and the edits hidden in them, which a squash keeps.
    if (how === 'rebase') pushed(play, github.as('agent').squash(pull));
    pushed(play, github.as('agent')[how](pull));
  };
}

async function say(play: Play, by: string, words: string, then: (model: Model, id: number) => unknown) {
  const id = await play.pr.github.as(by).comment(play.pr.pull, `/warrant ${words}`);
  play.comments.push(id);
  play.tell((model) => then(model, id));
}

function toggle(
  how: 'label' | 'unlabel',
  label: string,
  then: (model: Model, by: string, at: number) => unknown,
): Move {
  return async ({ pr: { github, pull }, tell }, by) => {
    if (github.labels(pull).includes(label) === (how === 'label')) return;
    await github.as(by)[how](pull, label);
    tell((model) => then(model, by, github.now()));
  };
}

function review(event: 'APPROVE' | 'REQUEST_CHANGES' | 'COMMENT'): Move {
  return async ({ pr: { github, pull }, tell, reviews }, by) => {
    if (by === AUTHOR) return;
    const id = await github.as(by).review(pull, event);
    if (event === 'COMMENT') return;
    reviews.push(id);
    tell((model) => model.withdrawObjection(by));
    tell((model) =>
      event === 'APPROVE' ? model.give({ kind: 'approval', by, id, at: github.now() }) : model.object(by, id),
    );
  };
}

function spoil(how: 'edit' | 'delete'): Move {
  return async ({ pr: { github }, tell, comments }, by, pick) => {
    if (comments.length === 0) return;
    const id = pick(comments.toReversed());
    const writer = github.as(by === 'triager' ? 'agent' : by);
    if (how === 'edit') await writer.editComment(id, `/warrant approve\nEdited at ${github.world.nextId()}.`);
    else await writer.deleteComment(comments.splice(comments.indexOf(id), 1)[0] as number);
    tell((model) => model.spoil(id));
  };
}

const numberOf = ({ pr }: Play, place: Place) => (place === 'issue' ? ISSUE : pr.pull);

function rewrite(place: Place, what: 'plan' | 'rest'): Move {
  return async (play, _, pick) => {
    const { github } = play.pr;
    const old = play.versions[place].at(-1) as Wording;
    const edits: Partial<Wording>[] =
      what === 'plan'
        ? [{ criterion: old.criterion === FIRST_WORDING.criterion ? 'may be right' : FIRST_WORDING.criterion }]
        : [{ ticked: !old.ticked }, { remark: `Picture ${play.versions[place].length}.` }];
    const wording = { ...old, ...pick(edits) };
    await github.as('agent').edit(numberOf(play, place), { body: textOf(place, wording) });
    play.versions[place].push(wording);
    play.tell((model) => model.rewrite(place, github.now(), what === 'plan'));
  };
}

const erase: Move = async (play, _, pick) => {
  const earlier = (['description', 'issue'] as const).flatMap((place) =>
    play.versions[place].slice(0, -1).map((_, version) => ({ place, version })),
  );
  if (earlier.length === 0) return;
  const { place, version } = pick(earlier);
  await play.pr.github.as(AUTHOR).eraseVersion(numberOf(play, place), version);
  play.tell((model) => model.erase(place, version));
};

export const TEXT_MOVES = {
  "edit the description's plan": rewrite('description', 'plan'),
  "edit the issue's plan": rewrite('issue', 'plan'),
  'edit the description harmlessly': rewrite('description', 'rest'),
  'edit the issue harmlessly': rewrite('issue', 'rest'),
  'erase a version': erase,
  'close or reopen the issue': async ({ pr: { github }, tell }) => {
    await github.as(AUTHOR)[github.issue(ISSUE).state === 'open' ? 'close' : 'reopen'](ISSUE);
    tell((model) => model.toggleIssue(github.now()));
  },
} satisfies Record<string, Move>;

export const MOVES = {
  ...TEXT_MOVES,
  push: edit('commit'),
  amend: edit('amend'),
  'hide an edit in a merge': edit('hide in a merge'),
  rebase: followBase('rebase'),
  'merge the base': followBase('mergeBase'),
  squash: (play) => pushed(play, play.pr.github.as('agent').squash(play.pr.pull)),
  'force-push an earlier head': (play, _, pick) => {
    const { sha, change } = pick(play.heads);
    if (sha !== current(play).sha) pushed(play, play.pr.github.as('agent').forcePush(play.pr.pull, sha), change);
  },
  label: toggle('label', APPROVED, (model, by, at) => model.give({ kind: 'approval', by, at })),
  unlabel: toggle('unlabel', APPROVED, (model, by) => model.removeLabel(by)),
  'add the hold label': toggle('label', HOLD, (model) => model.holdByLabel()),
  'remove the hold label': toggle('unlabel', HOLD, (model, by) => model.lift(by)),
  'approving review': review('APPROVE'),
  'request changes': review('REQUEST_CHANGES'),
  'comment-only review': review('COMMENT'),
  dismiss: async ({ pr: { github, pull }, tell, reviews }, who, pick) => {
    const by = who === 'triager' ? 'agent' : who;
    if (reviews.length === 0) return;
    const [id] = reviews.splice(reviews.indexOf(pick(reviews.toReversed())), 1) as [number];
    await github.as(by).dismiss(pull, id);
    tell((model) => model.dismiss(by, id));
  },
  approve: (play, by) =>
    say(play, by, 'approve', (model, id) => model.give({ kind: 'approval', by, id, at: play.pr.github.now() })),
  'approve a commit': (play, by, pick) => {
    const { sha, change } = pick(play.heads.toReversed());
    const named = { kind: 'approval', by, change, at: play.pr.github.now(), namedItsCommit: true } as const;
    return say(play, by, `approve ${sha.slice(0, 12)}`, (model, id) => model.give({ ...named, id }));
  },
  revoke: (play, by) => say(play, by, 'revoke', (model, id) => model.revoke(by, id)),
  hold: (play, by) => say(play, by, 'hold wait', (model) => model.hold(by)),
  unhold: (play, by) => say(play, by, 'unhold', (model, id) => model.lift(by, id)),
  'raise the mode': (play, by) => say(play, by, 'mode critical risky', (model) => model.raise(by)),
  waive: async (play, by) => {
    const { github } = play.pr;
    github.advance(60);
    await say(play, by, 'waive paired fine', (model, id) => model.give({ kind: 'waiver', by, id, at: github.now() }));
    github.advance(1);
  },
  'edit a comment': spoil('edit'),
  'delete a comment': spoil('delete'),
  retarget: async ({ pr: { github, pull }, tell }) => {
    await github.as(AUTHOR).edit(pull, { base: github.pull(pull).base.ref === 'main' ? 'release' : 'main' });
    tell((model) => model.retarget());
    // GitHub's times cannot order an act and a change of base within one second.
    github.advance(1);
  },
} satisfies Record<string, Move>;
