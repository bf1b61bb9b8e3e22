import { DEFAULT_SPACE_ID, postPath } from '@askloom/sdk/contract';
import { loaded } from '../../../kernel/database';
import { type Mail, type MailEntry, type MailSection, mailTranslator } from '../../1-base/mail';
import { addressOf, type Site } from '../../1-base/site';
import { loadExcerpts } from '../../1-base/texts';
import { loadPeople, type Person, presentUser } from '../../2-members/accounts';
import { type Access, mayList } from '../../3-content/access';
import { loadPosts, type Post, presentAddress } from '../../3-content/posts';
import { loadQuestionTags } from '../../3-content/tags';
import { unsubscribeLink } from '../notifications';
import type { Content, SectionName } from './find-content';
import type { DigestFrequency } from './schedule';

type Say = ReturnType<typeof mailTranslator>['say'];

/** In their order, each with the page that has what did not fit. */
const SECTIONS: [name: SectionName, path: string][] = [
  ['followed', '/questions?order=recommend'],
  ['answers', '/users/notifications/inbox'],
  ['others', '/questions?order=newest'],
  ['unanswered', '/questions?order=unanswered'],
];

function stateOf({ answer, question }: Post, say: Say): string | undefined {
  if (answer) return undefined;
  if (question.isArticle) return say('article');
  return question.answerCount > 0 ? say('answer_count', { count: question.answerCount }) : say('no_answer');
}

async function entryPresenter(site: Site, access: Access, posts: Post[], say: Say): Promise<(post: Post) => MailEntry> {
  // Every digest of a run has much the same posts, whose tags and authors are cached.
  const { db } = site;
  const tags = await loadQuestionTags(
    db,
    posts.map(({ question }) => question.id),
  );
  const authors = await loadPeople(
    db,
    posts.map(({ row }) => row.authorId),
  );
  const excerpts = await loadExcerpts(
    db.backgroundReader,
    posts.map(({ id }) => id),
  );

  return (post) => {
    const { id, title, spaceId } = post.question;
    const { name, isRestricted } = loaded(access.spaces.all, spaceId);
    const path = postPath(site.settings.current.seo.permalink, presentAddress(site, post));
    const facts = [
      isRestricted ? say('restricted_space', { space: name }) : spaceId !== DEFAULT_SPACE_ID && name,
      presentUser(site, loaded(authors, post.row.authorId)).display_name,
      loaded(tags, id)
        .map((tag) => tag.name)
        .join(', '),
      stateOf(post, say),
    ];
    return {
      link: { label: title, url: addressOf(site, path) },
      excerpt: excerpts.get(post.id),
      facts: facts.filter((fact): fact is string => Boolean(fact)),
    };
  };
}

/** Gives nothing if there is nothing to say. */
export async function composeDigest(
  site: Site,
  access: Access,
  receiver: Person,
  frequency: DigestFrequency,
  content: Content,
): Promise<Mail | undefined> {
  const ids = SECTIONS.flatMap(([name]) => content[name].ids);
  const found = await loadPosts(site.db.backgroundReader, ids);
  // One may have been moved or deleted since it was chosen.
  const postsAmong = (wanted: number[]): Post[] =>
    wanted.flatMap((id) => found.get(id) ?? []).filter((post) => mayList(access, post));
  const posts = postsAmong(ids);
  const [first] = posts;
  if (!first) return undefined;

  const { say, language } = mailTranslator(site, 'digest', receiver.language);
  const present = await entryPresenter(site, access, posts, say);
  const sections = SECTIONS.map(([name, path]): MailSection => {
    const { ids: own, more } = content[name];
    return {
      heading: say(`section.${name}`),
      entries: postsAmong(own).map(present),
      more: more > 0 ? { label: say('more', { count: more }), url: addressOf(site, path) } : undefined,
    };
  });
  const isAnyRestricted = posts.some(({ question }) => access.spaces.all.get(question.spaceId)?.isRestricted);
  return {
    language,
    subject: say(`subject.${frequency}`, { title: first.question.title }),
    paragraphs: [say(`body.${frequency}`), ...(isAnyRestricted ? [say('restricted')] : [])],
    sections: sections.filter(({ entries }) => entries.length > 0),
    footnote: say('why'),
    unsubscribe: await unsubscribeLink(site, receiver, 'all_new_question_for_following_tags'),
  };
}
