import type { Strings } from '@askloom/sdk/contract';
import all from '../locales/en_US.json';

/** What the frame and the lists need, which is all that the build keeps of the file here. `completeEnglish` adds the rest. */
export const english: Strings = {
  kit: all.kit,
  nav: all.nav,
  errors: all.errors,
  order: all.order,
  post: all.post,
  questions: all.questions,
  status: all.status,
  leave: all.leave,
  legal: all.legal,
  admin: { maintenance: { banner: all.admin.maintenance.banner, end: all.admin.maintenance.end } },
  articles: { title: all.articles.title },
  ask: { title: all.ask.title },
  auth: { expired: all.auth.expired, log_in: all.auth.log_in, log_out: all.auth.log_out, sign_up: all.auth.sign_up },
  badges: { title: all.badges.title },
  captcha: { declined: all.captcha.declined },
  notifications: { tab: all.notifications.tab, with_new: all.notifications.with_new },
  people: { title: all.people.title },
  pickers: { recommended: all.pickers.recommended, reserved: all.pickers.reserved },
  plugin_settings: { title: all.plugin_settings.title },
  profile: { tab: { bookmarks: all.profile.tab.bookmarks } },
  review: { title: all.review.title },
  search: { suggestions: all.search.suggestions, tag: all.search.tag },
  spaces: {
    title: all.spaces.title,
    all: all.spaces.all,
    restricted: all.spaces.restricted,
    audience: all.spaces.audience,
  },
  tags: {
    browse: all.tags.browse,
    choose: all.tags.choose,
    followed: all.tags.followed,
    followed_help: all.tags.followed_help,
    title: all.tags.title,
  },
  thread: { accepted: all.thread.accepted },
};

/** Comes with every chunk of pages but a thread's. */
export async function completeEnglish(): Promise<void> {
  Object.assign(english, (await import('../locales/en_US.json?whole')).default);
}

export async function withEnglish<Chunk>(chunk: Promise<Chunk>): Promise<Chunk> {
  return (await Promise.all([chunk, completeEnglish()]))[0];
}
