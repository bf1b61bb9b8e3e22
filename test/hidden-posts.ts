// A site with a post in every hidden state. Each text has a marker that says what it is, as in `xyzzy-deleted-title`.
import { shortId } from '@askloom/sdk/contract';
import { eventually } from '@askloom/sdk/testing';
import { addMembers, delivered, WORD_REVIEWER } from './moderation';
import { answer, ask, comment, editOf, setThresholds, untilFound } from './sites';

export const MARKER = 'xyzzy';

export const markersIn = (text) => [...new Set(text.toLowerCase().match(new RegExp(`${MARKER}[a-z-]*`, 'g')))];

/** Every post has this word and this tag, so that a search finds it without the page repeating a marker. */
export const TOPIC = 'lantern';

const OUT_OF_REACH = 1_000_000;

/** Members may suggest edits, and review them only if `mayReview`. */
export const setPrivileges = (site, { mayReview }) =>
  setThresholds(
    site,
    Object.fromEntries(
      ['question', 'answer', 'tag']
        .flatMap((type) => [`${type}.edit_without_review`, ...(mayReview ? [] : [`${type}.audit`])])
        .map((privilege) => [privilege, OUT_OF_REACH]),
    ),
  );

const isUnlisted = ({ state }) => state === 'unlisted';

class Scene {
  /** Every marker that was written. */
  markers = [];
  questions = [];
  answers = [];
  comments = [];

  constructor(site, [author, outsider, bystander]) {
    Object.assign(this, { site, author, outsider, bystander });
  }

  mark(state, part) {
    this.markers.push(`${MARKER}-${state}-${part}`);
    return `${TOPIC} ${this.markers.at(-1)}`;
  }

  /** It mentions the outsider and links to their question. The reviewer plugin holds a pending one. */
  text(state, part) {
    const hold = state.startsWith('pending') ? ' HOLD' : '';
    return `${this.mark(state, part)} for @${this.outsider.username} about #${this.neighbour.id}${hold}`;
  }

  async ask(state) {
    const texts = { title: this.mark(state, 'title'), content: this.text(state, 'revision'), tags: [TOPIC] };
    const question = await ask(this.author, texts);
    const content = this.text(state, 'body');
    await this.author.call('PUT question', {
      ...editOf(question, { content }),
      edit_summary: this.mark(state, 'summary'),
    });
    if (state !== 'pending')
      await this.author.call('PUT question/invite', { id: question.id, invite_user: [this.outsider.username] });
    this.questions.push({ ...question, content, state });
    return this.questions.at(-1);
  }

  async answer(state, question, writer = this.author) {
    const { id } = await answer(writer, question, this.text(state, 'answer-revision'));
    await writer.call('PUT answer', { id, content: this.text(state, 'answer') });
    this.answers.push({ id, question, state });
    return this.answers.at(-1);
  }

  async comment(state, post, part, writer = this.bystander, more = {}) {
    const { comment_id: id } = await comment(writer, post, this.text(state, part), more);
    this.comments.push({ id, question: post.question ?? post, state });
    return this.comments.at(-1);
  }

  flag({ id, state }, part) {
    return this.bystander.call('POST report', { object_id: id, report_type: 59, content: this.mark(state, part) });
  }

  /** All that others can attach to a published question or answer, the outsider's own ties among it. */
  async surround(post) {
    const { outsider, bystander } = this;
    const { id, state, question } = post;
    const part = (name) => (question ? `answer-${name}` : name);

    const own = await comment(outsider, post, `A remark of the outsider's on ${id}.`);
    const reply = await this.comment(state, post, part('comment'), bystander, { reply_comment_id: own.comment_id });
    for (const target of [post, reply]) await outsider.call('POST vote/up', { object_id: target.id });
    await outsider.call('PUT meta/reaction', { object_id: id, emoji: 'heart', reaction: 'activate' });
    await outsider.call('POST report', { object_id: id, report_type: 57 });
    await this.flag(post, part('flag'));

    const content = this.mark(state, part('suggestion'));
    if (question) return bystander.call('PUT answer', { id, content });
    await bystander.call('PUT question', editOf(post, { content }));
    await outsider.call('POST follow', { object_id: id });
    await outsider.call('POST collection/switch', { object_id: id, bookmark: true });
  }

  /** A published question with answers. The outsider's is accepted, which earns them reputation and a badge. */
  async thread(state) {
    const question = await this.ask(state);
    await this.surround(question);
    await this.surround(await this.answer(state, question));
    const own = await answer(this.outsider, question, `The outsider's answer to ${question.id}.`);
    await this.author.call('POST answer/acceptance', { question_id: question.id, answer_id: own.id });
    return question;
  }

  async revisionIds() {
    const ids = [];
    for (const { id } of [...this.questions, ...this.answers])
      ids.push(...(await this.site.admin.call('GET revisions', { object_id: id })).map((one) => [one.id, id]));
    for (let page = 1; ; page += 1) {
      const [suggested] = (await this.site.admin.call('GET revisions/unreviewed', { page })).list;
      if (!suggested) return new Map(ids);
      ids.push([suggested.unreviewed_info.id, suggested.info.object_id]);
    }
  }
}

/** Writes the posts. Those that are not pending stay published until `hide` is called. */
export async function writePosts(site) {
  const { admin } = site;
  const [members] = await Promise.all([addMembers(site, 3), site.addPlugin(WORD_REVIEWER)]);
  await setPrivileges(site, { mayReview: false });
  await admin.call('PUT admin/siteinfo/write', { restrict_answer: false });

  const scene = new Scene(site, members);
  const { author, outsider, bystander } = scene;
  const neighbour = await ask(outsider, { title: `The outsider's ${TOPIC}`, tags: [TOPIC] });
  scene.neighbour = neighbour;
  await outsider.call('PUT follow/tags', { slug_name_list: [TOPIC] });

  // First, since a badge such as Editor names the post that earned it.
  const deleted = await scene.thread('deleted');
  const unlisted = await scene.thread('unlisted');
  await scene.answer('unlisted', unlisted, bystander);
  const published = await scene.thread('published');

  const pending = await scene.ask('pending');
  await scene.comment('pending', pending, 'comment', author);

  const deletedAnswer = await scene.answer('deletedanswer', neighbour);
  await scene.surround(deletedAnswer);
  await outsider.call('POST answer/acceptance', { question_id: neighbour.id, answer_id: deletedAnswer.id });
  const pendingAnswer = await scene.answer('pendinganswer', neighbour);
  await scene.comment('pendinganswer', pendingAnswer, 'comment', author);

  const deletedComment = await scene.comment('deletedcomment', neighbour, 'comment');
  await outsider.call('POST vote/up', { object_id: deletedComment.id });
  await comment(outsider, neighbour, 'A reply of the outsider.', { reply_comment_id: deletedComment.id });
  await scene.flag(deletedComment, 'flag');

  const duplicates = [];
  for (const { id } of [deleted, unlisted, pending]) {
    const duplicate = await ask(outsider, { content: `As in #${id}`, tags: [TOPIC] });
    await admin.call('PUT question/status', {
      id: duplicate.id,
      close_type: 60,
      close_msg: `${site.url}/questions/${id}`,
    });
    duplicates.push(duplicate);
  }

  await delivered(site);
  await untilFound(admin, `${MARKER}-deletedanswer-answer`, deletedAnswer);
  const badgeIds = await eventually(async () => {
    const earned = (await admin.call('GET badges')).flatMap(({ badges }) => badges).filter((one) => one.award_count);
    expect(earned.map(({ id }) => id)).toEqual(expect.arrayContaining([2, 7, 8].map((id) => shortId('badge', id))));
    return earned.map(({ id }) => id);
  });
  const revisions = await scene.revisionIds();

  const idsOf = (posts) => posts.map(({ id }) => id);
  const inUnlisted = idsOf([...scene.questions, ...scene.answers, ...scene.comments].filter(isUnlisted));
  return {
    outsider,
    markers: scene.markers,
    /** The ids of the unlisted question and of all that is in it. */
    unlistedIds: [...inUnlisted, ...[...revisions].flatMap(([id, postId]) => (inUnlisted.includes(postId) ? id : []))],
    /** The question that was closed as a duplicate of the unlisted one. */
    duplicateOfUnlisted: duplicates[1].id,
    /** What requests are made from. In each list, something that everyone may read comes first. */
    pool: {
      questions: idsOf([neighbour, published, deleted, unlisted, pending, ...duplicates]),
      answers: idsOf(scene.answers),
      comments: idsOf(scene.comments),
      revisions: [[...revisions].find(([, postId]) => postId === published.id)[0], '0', ...revisions.keys()],
      tags: [neighbour.tags[0].tag_id],
      badges: badgeIds,
      usernames: [author, outsider, bystander].map(({ username }) => username),
      topic: TOPIC,
    },
    /** Each answer's and comment's question. */
    questionOf: new Map([...scene.answers, ...scene.comments].map(({ id, question }) => [id, question.id])),

    async hide() {
      await admin.call('DELETE question', { id: deleted.id });
      await admin.call('PUT question/operation', { id: unlisted.id, operation: 'hide' });
      await admin.call('DELETE answer', { id: deletedAnswer.id });
      await admin.call('DELETE comment', { comment_id: deletedComment.id });
    },
  };
}
