// A site with restricted threads. Each text has a marker that says what it is, as in `xyzzy-secret-title`.
import { keyOf, longId, parseId, shortId } from '@askloom/sdk/contract';
import { eventually } from '@askloom/sdk/testing';
import { PIXEL } from './answer-rows';
import { probe } from './archives';
import { MARKER, setPrivileges, TOPIC } from './hidden-posts';
import { addMembers } from './moderation';
import { answer, ask, comment, editOf, idsOf, runSql, setSynonyms, setThresholds, tagNamed } from './sites';
import { newGroup, newSpace } from './spaces';

export const SPACE = `${MARKER}-space`;

/** As long as the marker, and nowhere on the site. */
const NO_WORD = 'plugh';
const NO_KEY = 3000;

const DUPLICATE = 60;

const HOLDING_REVIEWER = probe('holder', {
  type: ['reviewer', 'route'],
  permissions: ['restricted'],
  server: `reviewer: { review: (post) => ({ status: post.markdown.includes('HOLD') ? 'need_review' : 'approved' }) }`,
});

/** Waits until no job is due: every event has been delivered, and every mail and webhook sent or put off. */
export const untilIdle = (site) =>
  eventually(
    async () => expect(await runSql(site, `SELECT queue FROM jobs WHERE run_at <= ${Date.now()}`)).toEqual([]),
    60_000,
  );

function refOf(id) {
  const flag = keyOf('report', id);
  return flag ? { type: 'report', id: flag } : parseId(id);
}

export const shortFormOf = (wireId) => shortId(refOf(wireId).type, refOf(wireId).id);

/** What stands for a wire id, a serial number or a marked name in a request about something that does not exist. */
export function missing(value) {
  if (typeof value === 'number') return NO_KEY;
  if (/^\d{1,9}$/.test(value)) return String(NO_KEY);
  const ref = refOf(value);
  if (ref) return (value.length === 17 ? longId : shortId)(ref.type, NO_KEY);
  return value.replaceAll(MARKER, NO_WORD);
}

/** Every item of a review queue, which has one a page. */
async function queued(client, call) {
  const items = [];
  for (let page = 1; ; page += 1) {
    const [item] = (await client.call(call, { page })).list;
    if (!item) return items;
    items.push(item);
  }
}

/** One question with all that can be attached to it. */
class Thread {
  markers = [];
  /** The accepted one, the insider's, and one that is held. */
  answers = [];
  comments = [];
  tags = [];
  files = [];

  /** `guest` answers, and both they and the asker get every tie to it that a member can have. */
  constructor(scene, kind, asker, guest) {
    Object.assign(this, { scene, kind, asker, guest });
  }

  get posts() {
    return [this.question, ...this.answers, ...this.comments];
  }

  word(part) {
    this.markers.push(`${MARKER}-${this.kind}-${part}`);
    return this.markers.at(-1);
  }

  mark(part) {
    return `${TOPIC} ${this.word(part)}`;
  }

  /** It mentions everybody, and links to the open question. */
  text(part) {
    const { members, crowd, neighbour } = this.scene;
    const names = [...members.map(({ username }) => username), crowd.handle];
    return `${this.mark(part)} for ${names.map((name) => `@${name}`).join(' ')} about #${neighbour.id}`;
  }

  async addFile(source, name) {
    const { code, data } = await this.asker.upload('POST file', PIXEL, { source }, name);
    expect(code).toBe(200);
    this.files.push(data);
    return data;
  }

  async ask(space) {
    const { asker } = this;
    const [tag, old] = ['tag', 'oldtag'].map((part) => ({
      slug_name: this.word(part),
      display_name: this.word(`${part}-name`),
      original_text: this.mark(`${part}-text`),
    }));
    const image = await this.addFile('post', `${MARKER}-${this.kind}-image.png`);
    const asked = await asker.call('POST question', {
      title: this.mark('title'),
      content: `${this.text('revision')} ![](${image})`,
      tags: [{ slug_name: TOPIC }, tag, old],
      space,
    });
    const content = `${this.text('body')} [A file](${await this.addFile('post_attachment', `${this.word('file')}.bin`)})`;
    const edit = editOf(asked, { content, tags: [TOPIC, tag.slug_name], edit_summary: this.mark('summary') });
    await asker.call('PUT question', edit);
    this.question = await asker.call('GET question/info', { id: asked.id });

    const synonym = this.word('synonym');
    expect(await setSynonyms(this.scene.site.admin, tag.slug_name, [synonym])).toMatchObject({ code: 200 });
    for (const name of [tag.slug_name, old.slug_name, synonym]) this.tags.push(await tagNamed(asker, name));
  }

  async answer(writer) {
    const { id } = await answer(writer, this.question, this.text('answer-revision'));
    await writer.call('PUT answer', { id, content: this.text('answer'), edit_summary: this.mark('answer-summary') });
    this.answers.push({ id });
    return { id };
  }

  async comment(writer, post, part, more = {}) {
    const { comment_id: id } = await comment(writer, post, this.text(part), more);
    this.comments.push({ id });
    return { id };
  }

  /** `other` is whichever of the asker and the guest has not written the post. */
  async surround(post, prefix, writer, other) {
    const { insider } = this.scene;
    const remark = await this.comment(other, post, `${prefix}comment`);
    const reply = await this.comment(writer, post, `${prefix}reply`, { reply_comment_id: remark.id });
    for (const fan of [other, insider]) {
      for (const { id } of [post, reply]) await fan.call('POST vote/up', { object_id: id });
      await fan.call('PUT meta/reaction', { object_id: post.id, emoji: 'heart', reaction: 'activate' });
    }
    await other.call('POST report', { object_id: post.id, report_type: 59, content: this.mark(`${prefix}flag`) });
  }

  async write(space) {
    const { scene, asker, guest } = this;
    await this.ask(space);
    const { question } = this;
    const [tag] = this.tags;
    // Inviting someone who cannot read it is refused, and the group has such people too.
    for (const { username } of scene.members)
      await asker.attempt('PUT question/invite', { id: question.id, invite_user: [username] });
    await asker.call('PUT question/invitees', {
      id: question.id,
      invite_user: [guest.username, scene.insider.username],
      invite_groups: [scene.crowd.handle],
    });
    for (const fan of [asker, guest, scene.insider]) {
      await fan.call('POST collection/switch', { object_id: question.id, bookmark: true });
      for (const id of [question.id, tag.tag_id]) await fan.call('POST follow', { object_id: id });
    }

    const accepted = await this.answer(guest);
    await asker.call('POST answer/acceptance', { question_id: question.id, answer_id: accepted.id });
    this.answers.push(await answer(scene.insider, question, this.text('second')));
    this.answers.push(await answer(asker, question, `${this.text('held')} HOLD`));
    await this.surround(question, '', asker, guest);
    await this.surround(accepted, 'answer-', guest, asker);

    await guest.call('PUT question', editOf(question, { content: this.mark('suggestion') }));
    await asker.call('PUT answer', { id: accepted.id, content: this.mark('answer-suggestion') });
    await guest.call('PUT tag', { tag_id: tag.tag_id, original_text: this.mark('tag-suggestion') });
    return this;
  }

  /** Notes the ids that no write returns. */
  async findIds() {
    const { admin } = this.scene.site;
    const ids = [...idsOf(this.posts), ...this.tags.map((tag) => tag.tag_id)];
    const own = async (call, idOf) => (await queued(admin, call)).filter((item) => ids.includes(idOf(item)));
    this.flags = (await own('GET report/unreviewed/post', (item) => item.object_id)).map((item) => item.flag_id);
    this.reviews = (await own('GET review/pending/post/page', (item) => item.object_id)).map((item) => item.review_id);
    const suggested = await own('GET revisions/unreviewed', (item) => item.info.object_id);
    this.suggestions = suggested.map((item) => item.unreviewed_info.id);
    this.revisions = [];
    for (const id of [this.question.id, this.answers[0].id, this.tags[0].tag_id])
      this.revisions.push(...idsOf(await admin.call('GET revisions', { object_id: id })));
    this.ids = [...ids, ...this.flags];
    expect([this.flags.length, this.reviews.length, this.suggestions.length]).toEqual([2, 1, 3]);
  }
}

/**
 * The people, the groups and the space. `insider` moderates it, and `former` may ask there until a test takes them out
 * of `team`. `outsider` and the site's `moderator` never could read it.
 */
export async function setUpSpace(site) {
  const { admin } = site;
  const [[insider, former, colleague, outsider]] = await Promise.all([
    addMembers(site, 4),
    site.addPlugin(HOLDING_REVIEWER),
  ]);
  const moderator = await site.addMember('moderator');
  await setPrivileges(site, { mayReview: false });
  await admin.call('PUT admin/siteinfo/write', { restrict_answer: false, authorized_attachment_extensions: ['bin'] });

  const team = await newGroup(site, [former, colleague]);
  const leads = await newGroup(site, [insider]);
  const members = [insider, former, outsider, moderator];
  const crowd = await newGroup(site, members);
  const details = { slug: SPACE, name: `${SPACE}-name`, description: `${SPACE}-text` };
  await newSpace(
    site,
    [
      [team, 'ask'],
      [leads, 'moderate'],
    ],
    details,
  );
  const [{ slug: openSpace }] = await site.visitor.call('GET spaces');
  return { site, insider, former, colleague, outsider, moderator, members, team, crowd, openSpace };
}

/** Writes the open posts, and the thread that a test is going to move into the space. */
export async function writeOpenPosts(scene) {
  const { colleague, outsider, members } = scene;
  scene.neighbour = await ask(outsider, { title: `An open ${TOPIC}`, tags: [TOPIC] });
  for (const member of members) await member.call('PUT follow/tags', { slug_name_list: [TOPIC] });
  scene.moved = await new Thread(scene, 'moved', colleague, outsider).write();
  await scene.moved.findIds();

  // After the thread, since a badge names the first post that earned it.
  scene.openAnswer = await answer(colleague, scene.neighbour, `An open answer about a ${TOPIC}.`);
  scene.openComment = { id: (await comment(colleague, scene.neighbour)).comment_id };
}

/**
 * Writes the thread that was never open, and the open questions that have to do with the space. From then on, every
 * member has every privilege.
 */
export async function writeRestrictedPosts(scene) {
  const { site, insider, former, colleague, outsider, moved } = scene;
  await former.call('PUT space/choice', { slug: SPACE, choice: 'follow' });
  const secret = await new Thread(scene, 'secret', former, colleague).write(SPACE);
  await secret.findIds();

  const duplicates = [];
  for (const { question } of [secret, moved]) {
    const { id } = await ask(outsider, { tags: [TOPIC] });
    const address = `${site.url}/questions/${question.id}/${question.url_title}`;
    await site.admin.call('PUT question/status', { id, close_type: DUPLICATE, close_msg: address });
    duplicates.push({ id });
  }
  const address = `${site.url}/questions/${secret.question.id}/${secret.question.url_title}`;
  await insider.call('POST report', { object_id: scene.neighbour.id, report_type: DUPLICATE, content: address });

  // Its timeline says where it came from.
  const released = await ask(colleague, { tags: [TOPIC], space: SPACE });
  await insider.call('PUT question/space', { id: released.id, space: scene.openSpace, confirm_widening: true });

  const { data: draftFile } = await insider.upload('POST file', PIXEL, { source: 'post' }, 'draft.png');
  await setThresholds(site);
  Object.assign(scene, { secret, duplicates, released, draftFile, threads: [secret, moved] });
}

/** The rows of every table, by its name. */
export async function readTables({ database: { url }, dataDir }) {
  const { openDatabase, raw } = await import('../core/src/kernel/database');
  const db = await openDatabase(
    url ? { dialect: 'postgres', url } : { dialect: 'sqlite', file: `${dataDir}/askloom.db` },
  );
  try {
    const tables = {};
    for (const name of await db.driver.tableNames())
      tables[name] = (await db.query(raw(`SELECT * FROM ${name}`))).map((row) => JSON.stringify(row)).sort();
    return tables;
  } finally {
    await db.close();
  }
}
