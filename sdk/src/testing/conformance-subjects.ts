// The posts, members and tags that checks act on.
import { randomUUID } from 'node:crypto';
import { type CommandOwner, type CommandPlace, type FieldDefinition, type Manifest, typesOf } from '../contract';
import type { Client } from './client';
import type { TestSite } from './site';

/** `id` is the one that the site's calls take. */
export interface Sample {
  type: CommandOwner;
  id: string;
  /** Reads it as the admin. */
  read(): Promise<{ fields?: Record<string, unknown>; commands?: { plugin_slug_name: string; name: string }[] }>;
  /** The call that edits it, with an input that changes nothing. */
  edit: [call: 'PUT question' | 'PUT answer' | 'PUT comment' | 'PUT tag' | 'PUT admin/user/profile', input: object];
}

export type Thread = Record<'question' | 'answer' | 'comment', Sample>;

/** Where a question is, as a field that is only for some spaces or tags says it. */
export type Place = Pick<FieldDefinition, 'spaces' | 'tags'>;

/** The site refuses a post that repeats an earlier one. */
export const uniqueWord = (): string => `w${randomUUID().slice(0, 8)}`;

export async function whileDisabled<Result>(
  site: TestSite,
  slug: string,
  work: () => Promise<Result>,
): Promise<Result> {
  // The last way to log in stays enabled.
  await site.admin.attempt('PUT admin/plugin/status', { plugin_slug_name: slug, enabled: false });
  try {
    return await work();
  } finally {
    await site.admin.call('PUT admin/plugin/status', { plugin_slug_name: slug, enabled: true });
  }
}

/** Sets a check's scene, which the plugin must not refuse or hold. */
export function unhindered<Result>(site: TestSite, manifest: Manifest, work: () => Promise<Result>): Promise<Result> {
  const mayHinder = manifest.guards?.length || typesOf(manifest).some((type) => ['reviewer', 'captcha'].includes(type));
  return mayHinder ? whileDisabled(site, manifest.slug_name, work) : work();
}

async function ensureSpace({ admin }: TestSite, slug: string): Promise<void> {
  const spaces = await admin.call('GET admin/spaces');
  if (spaces.some((space) => space.slug === slug)) return;
  const grants = spaces[0]?.grants.map(({ group, level }) => ({ group_id: group.id, level }));
  await admin.call('POST admin/space', { slug, name: slug, grants });
}

async function newQuestion(
  site: TestSite,
  author: Client,
  { spaces, tags }: Place = {},
  isArticle = false,
): Promise<Sample> {
  const [space] = spaces ?? [];
  if (space) await ensureSpace(site, space);
  const content = `A sample text, ${uniqueWord()}.`;
  const asked = { title: content, content, tags: [{ slug_name: tags?.[0] ?? 'support' }] };
  const { id } = await author.call('POST question', { ...asked, space, is_article: isArticle });
  return {
    type: 'question',
    id,
    read: () => site.admin.call('GET question/info', { id }),
    edit: ['PUT question', { id, ...asked }],
  };
}

export async function newThread(site: TestSite, author: Client, place?: Place): Promise<Thread> {
  const { admin } = site;
  const question = await newQuestion(site, author, place);
  const { id } = question;
  const content = `A sample text, ${uniqueWord()}.`;
  const { info } = await author.call('POST answer', { question_id: id, content });
  const { comment_id: commentId } = await author.call('POST comment', { object_id: id, original_text: content });
  return {
    question,
    answer: {
      type: 'answer',
      id: info.id,
      read: async () => (await admin.call('GET answer/info', { id: info.id })).info,
      edit: ['PUT answer', { id: info.id, content }],
    },
    comment: {
      type: 'comment',
      id: commentId,
      read: () => admin.call('GET comment', { id: commentId }),
      edit: ['PUT comment', { comment_id: commentId, original_text: content }],
    },
  };
}

export async function newTag({ admin }: TestSite): Promise<Sample> {
  const name = uniqueWord();
  const tag = { slug_name: name, display_name: name, original_text: 'A sample tag.' };
  await admin.call('POST tag', tag);
  const { tag_id: id } = await admin.call('GET tag', { name });
  return { type: 'tag', id, read: () => admin.call('GET tag', { id }), edit: ['PUT tag', { tag_id: id, ...tag }] };
}

export async function newMember(site: TestSite): Promise<Sample> {
  const { id, username, email } = await site.addMember();
  return {
    type: 'member',
    id,
    read: () => site.admin.call('GET personal/user/info', { username }),
    edit: ['PUT admin/user/profile', { user_id: id, display_name: username, email }],
  };
}

/** Something new of this type. A post comes with the rest of its thread, which is the admin's. */
export async function newSamples(
  site: TestSite,
  type: CommandPlace,
  place?: Place,
): Promise<Partial<Record<CommandPlace, Sample>>> {
  if (type === 'article') {
    const article = await newQuestion(site, site.admin, place, true);
    return { article, question: article };
  }
  if (type === 'tag') return { tag: await newTag(site) };
  return type === 'member' ? { member: await newMember(site) } : newThread(site, site.admin, place);
}
