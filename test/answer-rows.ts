// The rows of a small Apache Answer site, made up from the description of its schema.
import { hashSync } from 'bcryptjs';

const OLD_URL = 'https://old.example.org';
export const OLD_PASSWORD = 'old pässword';
export const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);

const id = (type, number) => `1${String(type).padStart(3, '0')}${String(number).padStart(13, '0')}`;

/** The odd ones are more than a JavaScript number can hold. */
export const IDS = {
  tag: id(3, 1),
  synonym: id(3, 3),
  question: id(1, 11),
  answer: id(2, 13),
  comment: id(7, 15),
  reply: id(7, 17),
  closed: id(1, 19),
  deleted: id(1, 21),
  pending: id(1, 23),
  badge: id(9, 25),
  sleepingBadge: id(9, 26),
  last: 101,
};

const pass = hashSync(OLD_PASSWORD, 4).replace('$2b$', '$2a$');
export const json = JSON.stringify;
const CONFIG = [
  'answer.accepted',
  'answer.accept',
  'answer.vote_up',
  'answer.voted_up',
  'question.vote_down',
  'question.follow',
  'tag.follow',
  'question.pin',
  'reason.a_duplicate',
  'reason.spam',
];
const key = (name) => 200 + CONFIG.indexOf(name);
const did = (name, user_id, object_id, more = {}) => ({
  activity_type: key(name),
  user_id,
  trigger_user_id: 0,
  object_id,
  cancelled: 0,
  rank: 0,
  ...more,
});
const user = (username, more = {}) => ({
  username,
  display_name: username,
  e_mail: `${username}@old.example.org`,
  pass,
  status: 1,
  mail_status: 1,
  rank: 1,
  ...more,
});
const post = (postId, user_id, original_text, more = {}) => ({
  id: postId,
  user_id,
  original_text,
  status: 1,
  ...more,
});

export function tablesOf(version) {
  const isNew = version >= 32;
  return {
    version: [{ version_number: version }],
    uniqid: [{ id: IDS.last }],
    config: [
      ...CONFIG.map((name) => ({ id: key(name), key: name, value: '' })),
      { id: 300, key: 'rank.tag.add', value: '77' },
      {
        id: 301,
        key: 'email.config',
        value: json({ from_name: 'Old sender', smtp_port: 2525, encryption: '', smtp_password: 'secret' }),
      },
    ],
    site_info: Object.entries({
      general: {
        name: 'Tom &amp; Jerry',
        short_description: 'It&#39;s &lt;ours&gt;',
        site_url: OLD_URL,
        contact_email: 'help@old.example.org',
      },
      interface: { language: 'en_US', time_zone: isNew ? 'Africa/Cairo' : 'Europe/Oslo' },
      branding: { logo: `${OLD_URL}/uploads/branding/Logo.png` },
      login: {
        allow_new_registrations: false,
        allow_password_login: false,
        allow_email_domains: isNew ? null : ['@Old.example.org', '.edu'],
      },
      write: { restrict_answer: false, min_tags: 2, authorized_attachment_extensions: ['.PDF'], recommend_tags: [] },
      privileges: { level: 99 },
      ...(isNew && { interface_settings: { time_zone: 'Europe/Oslo' } }),
    }).map(([type, content]) => ({ type, content: json(content) })),
    user: [
      user('boss'),
      user('MaxPower', {
        rank: 140,
        bio: 'I *fix* things 🔧',
        avatar: json({ type: 'custom', custom: 'http://older.example.org/uploads/avatar/Max.png' }),
      }),
      user('Ann Lee', { e_mail: 'Ann@Old.example.org', avatar: '{', rank: 3 }),
      user('banned', { status: 9, ...(isNew && { suspended_until: '2099-12-31 00:00:00' }) }),
      user('gone', { status: 10, e_mail: 'gone@old.example.org.1700000000' }),
      user('twin', { e_mail: 'ann@old.example.org', mail_status: 2 }),
    ],
    user_role_rel: [
      { user_id: 1, role_id: 2 },
      { user_id: 3, role_id: 3 },
    ],
    user_notification_config: [
      { user_id: 2, source: 'all_new_question', channels: json([{ key: 'email', enable: true }]) },
    ],
    tag: [
      post(IDS.tag, 1, 'About **Go**', {
        slug_name: 'go',
        display_name: 'Go',
        main_tag_id: 0,
        recommend: true,
        reserved: false,
      }),
      post(IDS.synonym, 0, '', {
        slug_name: 'golang',
        display_name: 'golang',
        main_tag_id: IDS.tag,
        recommend: false,
        reserved: false,
      }),
    ],
    question: [
      post(
        IDS.question,
        3,
        `Zebrafish ![](${OLD_URL}/uploads/post/Shot.png) [notes](${OLD_URL}/uploads/files/post/Doc1/my%20notes.pdf) #${IDS.closed}`,
        {
          title: '怎么 use channels?',
          accepted_answer_id: IDS.answer,
          pin: 2,
          show: 1,
          view_count: 42,
          invite_user_id: '["2","99"]',
        },
      ),
      post(IDS.closed, 77, 'Asked again', { title: 'Channels again', status: 2 }),
      post(IDS.deleted, 2, 'Removed', { title: 'Deleted one', status: 10 }),
      post(IDS.pending, 2, 'Waiting', { title: 'Pending one', status: 11 }),
    ],
    tag_rel: [
      { object_id: IDS.question, tag_id: IDS.tag, status: 1 },
      { object_id: IDS.closed, tag_id: IDS.synonym, status: 1 },
      { object_id: IDS.deleted, tag_id: IDS.tag, status: 10 },
    ],
    answer: [
      post(IDS.answer, 2, 'Like this.', { question_id: IDS.question }),
      post(id(2, 27), 2, 'An orphan', { question_id: id(1, 99) }),
    ],
    comment: [
      post(IDS.comment, 3, 'Thank you', { object_id: IDS.answer }),
      post(IDS.reply, 2, 'Welcome', { object_id: IDS.answer, reply_comment_id: IDS.comment, reply_user_id: 3 }),
    ],
    revision: [
      {
        object_id: IDS.question,
        user_id: 3,
        status: 0,
        log: '',
        content: json({ Title: 'First title', OriginalText: 'First text', tags: null }),
      },
      {
        object_id: IDS.question,
        user_id: 3,
        status: 2,
        log: 'Clearer',
        content: json({
          Title: '怎么 use channels?',
          OriginalText: 'Zebrafish',
          LastEditUserID: '1',
          tags: [{ SlugName: 'go' }],
        }),
      },
      // As Answer's sample posts have it.
      { object_id: IDS.closed, user_id: 77, status: 2, log: '', content: json({ OriginalText: 'Asked again' }) },
      { object_id: IDS.answer, user_id: 3, status: 1, log: 'Typo', content: json({ OriginalText: 'Like that.' }) },
      {
        object_id: IDS.deleted,
        user_id: 2,
        status: 0,
        log: '',
        content: json({ Title: 'Deleted one', OriginalText: 'Removed', tags: [{ SlugName: 'go' }] }),
      },
    ],
    activity: [
      did('answer.vote_up', 1, IDS.answer),
      did('answer.voted_up', 2, IDS.answer, { trigger_user_id: 1, rank: 10 }),
      did('answer.vote_up', 3, IDS.answer, { cancelled: 1 }),
      did('question.vote_down', 2, IDS.closed),
      did('answer.accepted', 2, IDS.answer, { trigger_user_id: 3, rank: 15 }),
      did('answer.accept', 3, IDS.answer, { trigger_user_id: 3, rank: 2 }),
      did('question.follow', 2, IDS.question),
      did('tag.follow', 2, IDS.tag),
      did('question.pin', 1, IDS.question),
    ],
    collection: [{ id: id(6, 29), user_id: 2, object_id: IDS.question }],
    meta: [
      {
        object_id: IDS.answer,
        key: 'object.react.summary',
        value: json({ reactions: [{ emoji: 'heart', user_ids: ['3', '99'] }] }),
      },
      {
        object_id: IDS.closed,
        key: 'question.close.reason',
        value: json({ close_type: key('reason.a_duplicate'), close_msg: `${OLD_URL}/questions/${IDS.question}` }),
      },
    ],
    report: [
      { id: id(8, 31), user_id: 2, object_id: IDS.comment, report_type: key('reason.spam'), status: 1, content: '' },
    ],
    review: [{ object_id: IDS.pending, status: 1, reason: 'First post' }],
    badge: [
      { id: IDS.badge, name: 'badge.default_badges.solved.name', status: 1 },
      { id: IDS.sleepingBadge, name: 'badge.default_badges.editor.name', status: 11 },
    ],
    badge_award: [{ id: id(10, 33), user_id: 2, badge_id: IDS.badge, award_key: IDS.answer }],
    notification: [{ user_id: 2 }],
  };
}
