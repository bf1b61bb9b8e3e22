import { createHash } from 'node:crypto';
import { definePlugin, type Host, raw, refuse, type RouteRequest } from '@askloom/sdk/server';
import { atomOf } from './atom';

const NEWEST = { page_size: 30, order: 'newest' } as const;

interface Subject {
  /** Comes before the site's name. */
  title?: string;
  /** Of the page, and of the feed under the plugin's routes. */
  path: string;
  ids: string[];
}

/** Readers ask all day for what seldom changes. They may keep a feed, but never show it without asking. */
function replyWith(atom: string, known = ''): unknown {
  const tag = `"${createHash('sha256').update(atom).digest('base64url')}"`;
  const headers = { 'Content-Type': 'application/atom+xml; charset=utf-8', 'Cache-Control': 'no-cache', ETag: tag };
  return known.includes(tag) ? raw('', { status: 304, headers }) : raw(atom, { headers });
}

/** Feeds are read as the plugin itself, so they are the same whoever asks. */
function feed(find: (params: Record<string, string>, content: Host['content']) => Promise<Subject | undefined>) {
  return async ({ params, headers }: RouteRequest<object>, host: Host): Promise<unknown> => {
    const site = await host.site();
    if (site.isPrivate) return refuse(403, 'private');
    const subject = await find(params, host.content).catch((error: unknown) => {
      if (Number((error as { code?: number }).code) < 500) return undefined;
      throw error;
    });
    if (!subject) return refuse(404, 'not_found');

    const cards = (await host.content.getCards(subject.ids))
      .sort((a, b) => b.createdAt - a.createdAt)
      .slice(0, NEWEST.page_size);
    const title = [subject.title, site.name].filter(Boolean).join(' - ');
    const atom = atomOf(
      {
        title,
        self: `${site.url}/answer/api/v1/plugins/feeds/${subject.path}`,
        page: `${site.url}/${subject.path}`,
        cards,
      },
      site.url,
    );
    return replyWith(atom, headers['if-none-match']);
  };
}

const idsOf = ({ list }: { list: { id: string }[] }): string[] => list.map(({ id }) => id);

export default definePlugin({
  routes: {
    'GET questions': feed(async (_params, { call }) => ({
      path: 'questions',
      ids: idsOf(await call('GET question/page', NEWEST)),
    })),

    // Without the permission `restricted`, a restricted space is one that does not exist.
    'GET spaces/:slug': feed(async ({ slug = '' }, { call }) => {
      const space = await call('GET space', { slug });
      const ids = idsOf(await call('GET question/page', { ...NEWEST, space: space.slug }));
      return { title: space.name, path: `spaces/${encodeURIComponent(space.slug)}`, ids };
    }),

    'GET tags/:slug': feed(async ({ slug = '' }, { call }) => {
      const tag = await call('GET tag', { name: slug });
      const ids = idsOf(await call('GET question/page', { ...NEWEST, tag: tag.slug_name }));
      return { title: tag.display_name, path: `tags/${encodeURIComponent(tag.slug_name)}`, ids };
    }),

    'GET users/:username': feed(async ({ username = '' }, { call }) => {
      const user = await call('GET personal/user/info', { username });
      const [asked, answered] = await Promise.all([
        call('GET personal/question/page', { ...NEWEST, username }),
        call('GET personal/answer/page', { ...NEWEST, username }),
      ]);
      const ids = [
        ...asked.list.map((question) => question.question_id),
        ...answered.list.map((answer) => answer.answer_id),
      ];
      return { title: user.display_name, path: `users/${encodeURIComponent(user.username)}`, ids };
    }),

    'GET questions/:id': feed(async ({ id = '' }, { call, getCards }) => {
      const [question] = await getCards([id]);
      if (question?.type !== 'question') return undefined;
      const ids = idsOf(await call('GET answer/page', { ...NEWEST, question_id: question.id, order: 'updated' }));
      return { title: question.title, path: `questions/${question.id}`, ids };
    }),
  },
});
