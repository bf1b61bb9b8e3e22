/** The reputation that each action needs at the presets 1 (private team), 2 (young site) and 3 (mature site). */
export const EARNED_PRIVILEGES = {
  'question.add': [1, 1, 1],
  'answer.add': [1, 1, 1],
  'comment.add': [1, 1, 1],
  'report.add': [1, 1, 1],
  'comment.vote_up': [1, 1, 1],
  'link.url_limit': [1, 10, 10],
  'question.vote_up': [1, 8, 15],
  'answer.vote_up': [1, 8, 15],
  'question.vote_down': [125, 125, 125],
  'answer.vote_down': [125, 125, 125],
  'answer.invite_someone_to_answer': [1, 500, 1000],
  'tag.add': [1, 750, 1500],
  'tag.edit': [1, 50, 100],
  'question.edit': [1, 100, 200],
  'answer.edit': [1, 100, 200],
  'question.edit_without_review': [1, 1000, 2000],
  'answer.edit_without_review': [1, 1000, 2000],
  'question.audit': [1, 1000, 2000],
  'answer.audit': [1, 1000, 2000],
  'tag.audit': [1, 2500, 5000],
  'tag.edit_without_review': [1, 10_000, 20_000],
  'tag.synonym': [1, 10_000, 20_000],
} as const;

/** Names that clients may ask about, though they gate nothing, with the reputation that they report. */
export const NOMINAL_PRIVILEGES = { 'vote.detail': 0, 'comment.vote_down': 1 } as const;

/** Actions that come with a staff role and that no reputation earns. */
export const STAFF_PRIVILEGES = [
  'question.delete',
  'question.close',
  'question.reopen',
  'question.pin',
  'question.unpin',
  'question.hide',
  'question.show',
  'question.undeleted',
  'answer.delete',
  'answer.accept',
  'answer.undeleted',
  'comment.edit',
  'comment.delete',
  'tag.delete',
  'tag.undeleted',
  'tag.use_reserved_tag',
  'tag.edit_slug_name',
] as const;

export type EarnedPrivilege = keyof typeof EARNED_PRIVILEGES;

export type Privilege =
  EarnedPrivilege | keyof typeof NOMINAL_PRIVILEGES | (typeof STAFF_PRIVILEGES)[number] | 'admin.access';
