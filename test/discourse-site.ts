// A made-up Discourse site, and its tables as pg_dump writes them. All that must stay private says SECRET.

const ESCAPES = { '\\': '\\\\', '\n': '\\n', '\r': '\\r', '\t': '\\t' };

function field(value) {
  if (value === undefined || value === null) return '\\N';
  return typeof value === 'boolean' ? String(value)[0] : String(value).replace(/[\\\n\r\t]/g, (mark) => ESCAPES[mark]);
}

export function pgDump(tables) {
  const blocks = Object.entries<object[]>(tables).map(([table, rows]) => {
    const columns = [...new Set(['id', ...rows.flatMap((row) => Object.keys(row))])];
    const lines = rows.map((row) => `${columns.map((column) => field(row[column])).join('\t')}\n`);
    const names = columns.map((name) => (['primary', 'position'].includes(name) ? `"${name}"` : name));
    return `COPY public.${table} (${names.join(', ')}) FROM stdin;\n${lines.join('')}\\.\n\n`;
  });
  return `--\n-- PostgreSQL database dump\n--\n\n${blocks.join('')}--\n-- PostgreSQL database dump complete\n--\n`;
}

export const day = (number) => `2024-03-${String(number).padStart(2, '0')} 10:00:00.123456`;

export const user = (id, username, more = {}) => ({ id, username, active: true, created_at: day(1), ...more });

export const topic = (id, title, more = {}) => ({
  ...{ id, title, slug: `slug-${id}`, category_id: 4, archetype: 'regular', visible: true, views: 5 },
  ...more,
});

/** Its id is its topic's with its number as the last digit. */
export const post = (topicId, number, raw, more = {}) => ({
  ...{ id: topicId * 10 + number, topic_id: topicId, post_number: number, raw, user_id: 1, post_type: 1 },
  ...{ created_at: day(number + 1), ...more },
});

export const setting = (name, value) => ({ name, value });

/** Of `askloom-sample`, in 64,000 rounds. */
export const PASSWORD = {
  password_hash: '3fee60caa69e2339d98ab3d88872883407324d57f91c6108e7aff8ee5648416b',
  salt: '0123456789abcdef0123456789abcdef',
};

export const PICTURE = { sha1: 'e5c0fb3294c234c12ddd0b5ebda9bcd438fba3da', code: 'wMuNFyDbfTDwDkVDM7rHjVCcohY' };

const sha1 = (number) => String(number).padStart(40, '0');
const upload = (id, hash, name, more = {}) => ({
  ...{ id, sha1: hash, original_filename: name, user_id: 1 },
  ...{ url: `/uploads/default/original/1X/${hash}.${name.split('.')[1]}`, ...more },
});

const uploads = [
  upload(1, PICTURE.sha1, 'kettle.png'),
  upload(2, sha1(2), 'salaries.txt'),
  upload(3, sha1(3), 'SECRET.txt'),
  upload(4, sha1(4), 'SECRET-secure.txt', { secure: true, access_control_post_id: 31 }),
];

const PNG =
  'iVBORw0KGgoAAAANSUhEUgAAADAAAAAgCAIAAADbtmxLAAAACXBIWXMAAAPoAAAD6AG1e1JrAAAAMUlEQVRYw+3OQQ0AAAgEoOtkODuZ0hbOBxsBSE2/EiEhISEhISEhISEhISEhISGhSws1hvhqWd5x2gAAAABJRU5ErkJggg==';

/** By their paths in the backup. */
export const FILES = Object.fromEntries(
  uploads.map(({ id, url, original_filename: name }) => [url.slice(1), id === 1 ? Buffer.from(PNG, 'base64') : name]),
);

const edit = (postId, number, yaml, more = {}) => ({
  ...{ post_id: postId, number, user_id: 2, created_at: day(number + 10) },
  ...{ modifications: `--- !ruby/hash:ActiveSupport::HashWithIndifferentAccess\n${yaml}\n`, ...more },
});

export const TABLES = {
  backup_metadata: [setting('base_url', 'https://forum.example.org')],
  bookmarks: [
    { user_id: 2, bookmarkable_type: 'Topic', bookmarkable_id: 1 },
    { user_id: 2, bookmarkable_type: 'Post', bookmarkable_id: 31 },
  ],
  categories: [
    { id: 1, name: 'Uncategorized', slug: 'uncategorized' },
    { id: 4, name: 'Kitchen', slug: 'kitchen', description: '<p>Pots &amp; pans</p>', topic_id: 4, position: 1 },
    { id: 5, name: 'Payroll', slug: 'payroll', read_restricted: true, position: 2 },
  ],
  category_groups: [{ category_id: 5, group_id: 41, permission_type: 1 }],
  category_users: [{ user_id: 2, category_id: 4, notification_level: 4 }],
  discourse_solved_solved_topics: [{ id: 1, topic_id: 1, answer_post_id: 12 }],
  group_users: [{ group_id: 41, user_id: 1, owner: true }],
  groups: [{ id: 41, name: 'accounts', full_name: 'Accounts', visibility_level: 0 }],
  permalinks: [
    { url: 'viewtopic.php?t=77', topic_id: 1 },
    { url: 'SECRET', topic_id: 3 },
  ],
  post_actions: [
    { post_id: 12, user_id: 1, post_action_type_id: 2 },
    { post_id: 11, user_id: 2, post_action_type_id: 2, deleted_at: day(9) },
    { post_id: 11, user_id: 2, post_action_type_id: 8 },
  ],
  post_revisions: [
    edit(11, 3, 'raw:\n- |-\n  First\n  title: text\n- Second text\ncooked:\n- "<p>a</p>"\n- "<p>b</p>"'),
    edit(11, 2, 'title:\n- First title\n- How do I descale a kettle?\nedit_reason:\n- \n- Clearer'),
    edit(12, 2, 'raw:\n- SECRET password\n- Use vinegar', { hidden: true }),
    edit(31, 2, 'raw:\n- SECRET draft\n- SECRET message'),
  ],
  posts: [
    post(1, 3, 'Thanks @cook, that worked :slight_smile:', { reply_to_post_number: 2 }),
    post(1, 1, `Café's kettle:\nit is furred.\n\n![kettle|48x32, 50%](upload://${PICTURE.code}.png)`, { version: 3 }),
    post(1, 2, '[quote="tea, post:1, topic:1"]\nit is furred\n[/quote]\nUse vinegar.', { user_id: 2 }),
    post(1, 4, 'SECRET whisper', { post_type: 4 }),
    post(1, 5, 'SECRET hidden', { hidden: true }),
    post(1, 6, 'SECRET deleted', { deleted_at: day(9) }),
    post(
      1,
      7,
      '[quote="tea, post:1, topic:3"]\nSECRET [a|attachment](upload://3.txt)\n[/quote]\nSee [this](upload://4.txt).',
    ),
    post(2, 1, 'In [salaries.txt|attachment](upload://2.txt). See https://forum.example.org/t/slug-1/1/2?u=tea'),
    post(3, 1, 'SECRET message [a|attachment](upload://3.txt)'),
    post(4, 1, 'Pots & pans', { user_id: -1 }),
    post(5, 1, 'SECRET shared draft'),
    post(6, 1, 'SECRET hidden first post', { hidden: true }),
    post(6, 2, 'SECRET reply to it'),
  ],
  shared_drafts: [{ topic_id: 5, category_id: 4 }],
  site_settings: [setting('uncategorized_category_id', 1), setting('smtp_password', 'SECRET')],
  tag_group_memberships: [{ tag_id: 3, tag_group_id: 1 }],
  tag_group_permissions: [{ tag_group_id: 1, group_id: 3, permission_type: 1 }],
  tag_users: [{ user_id: 2, tag_id: 1, notification_level: 3 }],
  tags: [
    { id: 1, name: 'kettle', description: 'Boils water' },
    { id: 2, name: 'boiler', target_tag_id: 1 },
    { id: 3, name: 'SECRET-staff' },
    { id: 4, name: 'SECRET-message' },
  ],
  topic_tags: [
    { topic_id: 1, tag_id: 1 },
    { topic_id: 1, tag_id: 3 },
    { topic_id: 3, tag_id: 4 },
  ],
  topic_users: [
    { user_id: 1, topic_id: 1, notification_level: 3 },
    { user_id: 2, topic_id: 1, notification_level: 2 },
  ],
  topics: [
    topic(1, 'How do I descale a kettle?'),
    topic(2, 'Where are the salaries?', { category_id: 5 }),
    topic(3, 'SECRET message', { archetype: 'private_message', category_id: null }),
    topic(4, 'About the Kitchen category'),
    topic(5, 'SECRET shared draft'),
    topic(6, 'SECRET spam'),
  ],
  uploads,
  user_emails: ['no_email', 'tea@example.org', 'cook@example.org', 'SECRET@example.org'].map((email, at) => ({
    user_id: at || -1,
    email,
    primary: true,
  })),
  user_profiles: [{ user_id: 1, bio_raw: 'Drinks :tea:', location: 'Leeds' }],
  users: [
    user(-2, 'discobot'),
    user(-1, 'system', { admin: true, ...PASSWORD }),
    user(1, 'tea', { name: 'Tea Drinker', uploaded_avatar_id: 1, ...PASSWORD }),
    user(2, 'Cook', PASSWORD),
    user(3, 'SECRET-customer', { staged: true }),
  ],
};
