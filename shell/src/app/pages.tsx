// Every page of the site, for the browser's router and the server alike.
import type { ComponentType, ReactNode } from 'react';
import { loadQuestionList, QuestionListPage } from '../pages/questions/question-list-page';
import { english, withEnglish } from '../runtime/english';
import * as guards from '../runtime/guards';
import { Interactive } from '../runtime/hydration';
import type { PageLoader } from '../runtime/page-loader';
import { PATHS } from '../runtime/paths';
import { ErrorPage } from '../ui/error-page';
import { BareFrame, type Framed, SiteFrame } from './frame/frames';
import { MaintenancePage } from './frame/maintenance-page';

export interface Screen {
  Frame: ComponentType<Framed>;
  Page: ComponentType;
  loader?: PageLoader;
  /** It is mostly a form. */
  isInteractive?: boolean;
}

export interface PageDefinition {
  path: string;
  caseSensitive?: boolean;
  guard?: guards.Guard;
  /** A function where it is in a chunk of its own. */
  screen: Screen | (() => Promise<Screen>);
}

export function elementOf({ Frame, Page, isInteractive }: Screen): ReactNode {
  const page = <Page />;
  return <Frame>{isInteractive ? <Interactive>{page}</Interactive> : page}</Frame>;
}

const CHUNKS = {
  ask: () => withEnglish(import('../pages/ask/ask-page')),
  thread: () => import('../pages/thread').then((chunk) => (Object.assign(english, chunk.strings), chunk)),
  articles: () => withEnglish(import('../pages/articles/article-list-page')),
  linked: () => withEnglish(import('../pages/questions/linked-page')),
  edit: () => withEnglish(import('../pages/edit')),
  history: () => withEnglish(import('../pages/history')),
  review: () => withEnglish(import('../pages/review/review-page')),
  badges: () => withEnglish(import('../pages/badges/badge-pages')),
  notifications: () => withEnglish(import('../pages/notifications/notifications-page')),
  people: () => withEnglish(import('../pages/people')),
  search: () => withEnglish(import('../pages/search/search-page')),
  tags: () => withEnglish(import('../pages/tags')),
  spaces: () => withEnglish(import('../pages/spaces')),
  groups: () => withEnglish(import('../pages/groups')),
  settings: () => withEnglish(import('../pages/settings/settings-page')),
  legal: () => withEnglish(import('../pages/legal/legal-page')),
  auth: () => withEnglish(import('../pages/auth')),
  plugin: () => withEnglish(import('../plugins/plugin-page')),
  admin: () => withEnglish(import('./admin-console')),
};

const pagesIn =
  (Frame: Screen['Frame'], isInteractive?: boolean) =>
  <Chunk,>(
    path: string,
    chunk: () => Promise<Chunk>,
    pick: (chunk: Chunk) => [ComponentType, PageLoader?],
    guard?: guards.Guard,
  ): PageDefinition => ({
    path,
    guard,
    async screen() {
      const [Page, loader] = pick(await chunk());
      return { Frame, Page, loader, isInteractive };
    },
  });

const [page, form, bare] = [pagesIn(SiteFrame), pagesIn(SiteFrame, true), pagesIn(BareFrame)];

export const PAGES: PageDefinition[] = [
  { path: '/', screen: { Frame: SiteFrame, Page: QuestionListPage, loader: loadQuestionList } },
  { path: '/questions', screen: { Frame: SiteFrame, Page: QuestionListPage, loader: loadQuestionList } },
  form(PATHS.ask, CHUNKS.ask, (chunk) => [chunk.AskPage, chunk.loadAsk], guards.activated),
  form(PATHS.writeArticle, CHUNKS.ask, (chunk) => [chunk.WriteArticlePage, chunk.loadAsk], guards.activated),
  page(PATHS.articles, CHUNKS.articles, (chunk) => [chunk.ArticleListPage, chunk.loadArticleList]),
  page('/questions/:questionId/:second?/:third?', CHUNKS.thread, (chunk) => [chunk.QuestionPage, chunk.loadThread]),
  page('/questions/linked/:id', CHUNKS.linked, (chunk) => [chunk.LinkedPage, chunk.loadLinked]),
  form('/posts/:id/edit', CHUNKS.edit, (chunk) => [chunk.EditQuestionPage, chunk.loadPost], guards.activated),
  form('/posts/:questionId/:id/edit', CHUNKS.edit, (chunk) => [chunk.EditAnswerPage, chunk.loadPost], guards.activated),
  page('/posts/:questionId?/:id/timeline', CHUNKS.history, (chunk) => [chunk.TimelinePage], guards.activated),
  form(PATHS.review, CHUNKS.review, (chunk) => [chunk.ReviewPage, chunk.loadReview], guards.activated),
  page('/search', CHUNKS.search, (chunk) => [chunk.SearchPage, chunk.loadSearch]),
  page('/tags', CHUNKS.tags, (chunk) => [chunk.TagListPage, chunk.loadTagList]),
  page('/tags/:slug', CHUNKS.tags, (chunk) => [chunk.TagPage, chunk.loadTag]),
  { ...form(PATHS.createTag, CHUNKS.edit, (chunk) => [chunk.CreateTagPage], guards.staff), caseSensitive: true },
  page('/tags/:slug/info', CHUNKS.tags, (chunk) => [chunk.TagInfoPage, chunk.loadTagInfo]),
  form('/tags/:id/edit', CHUNKS.edit, (chunk) => [chunk.EditTagPage, chunk.loadTagById], guards.activated),
  page('/tags/:id/timeline', CHUNKS.history, (chunk) => [chunk.TimelinePage], guards.activated),
  page(PATHS.spaces, CHUNKS.spaces, (chunk) => [chunk.SpaceListPage, chunk.loadSpaceList]),
  page(`${PATHS.spaces}/:space`, CHUNKS.spaces, (chunk) => [chunk.SpacePage, chunk.loadSpace]),
  page(PATHS.groups, CHUNKS.groups, (chunk) => [chunk.GroupListPage, chunk.loadGroupList], guards.activated),
  page(`${PATHS.groups}/:handle`, CHUNKS.groups, (chunk) => [chunk.GroupPage, chunk.loadGroup], guards.activated),
  page('/users', CHUNKS.people, (chunk) => [chunk.UsersPage, chunk.loadUsers]),
  page('/users/:username/:tab?', CHUNKS.people, (chunk) => [chunk.ProfilePage, chunk.loadProfile], guards.ownTabs),
  form(`${PATHS.settings}/:slug?`, CHUNKS.settings, (chunk) => [chunk.MemberSettingsPage], guards.activated),
  page(
    `${PATHS.notifications}/:type?/:subType?`,
    CHUNKS.notifications,
    (chunk) => [chunk.NotificationsPage],
    guards.activated,
  ),
  page(PATHS.badges, CHUNKS.badges, (chunk) => [chunk.BadgeListPage, chunk.loadBadges]),
  page(`${PATHS.badges}/:id`, CHUNKS.badges, (chunk) => [chunk.BadgePage, chunk.loadBadge]),
  page('*', CHUNKS.plugin, (chunk) => [chunk.PluginPage, chunk.loadPluginPage]),

  bare(PATHS.login, CHUNKS.auth, (chunk) => [chunk.LoginPage, chunk.loadConnectors], guards.loggedOut),
  bare(PATHS.signUp, CHUNKS.auth, (chunk) => [chunk.SignUpPage, chunk.loadConnectors], guards.signUp),
  bare(`${PATHS.signUp}/invited`, CHUNKS.auth, (chunk) => [chunk.InvitedPage, chunk.loadConnectors]),
  bare(PATHS.accountRecovery, CHUNKS.auth, (chunk) => [chunk.RecoveryPage]),
  bare(PATHS.passwordReset, CHUNKS.auth, (chunk) => [chunk.ResetPage]),
  bare(PATHS.accountActivation, CHUNKS.auth, (chunk) => [chunk.ActivationPage]),
  bare(PATHS.activationSuccess, CHUNKS.auth, (chunk) => [chunk.ActivationSuccessPage], guards.activated),
  bare(PATHS.activationFailed, CHUNKS.auth, (chunk) => [chunk.ActivationFailedPage], guards.notActivated),
  bare(PATHS.inactive, CHUNKS.auth, (chunk) => [chunk.InactivePage], guards.unverified),
  bare(PATHS.suspended, CHUNKS.auth, (chunk) => [chunk.SuspendedPage], guards.suspended),
  bare(PATHS.authLanding, CHUNKS.auth, (chunk) => [chunk.AuthLandingPage]),
  bare(PATHS.changeEmail, CHUNKS.auth, (chunk) => [chunk.ChangeAddressPage], guards.loggedIn),
  bare(PATHS.confirmNewEmail, CHUNKS.auth, (chunk) => [chunk.ConfirmAddressPage]),
  bare(PATHS.confirmEmail, CHUNKS.auth, (chunk) => [chunk.GiveAddressPage]),
  bare(PATHS.unsubscribe, CHUNKS.auth, (chunk) => [chunk.UnsubscribePage]),
  bare(PATHS.centerAuth, CHUNKS.auth, (chunk) => [chunk.CenterAuthPage], guards.loggedOut),
  bare(PATHS.centerFailed, CHUNKS.auth, (chunk) => [chunk.CenterFailedPage]),
  bare(PATHS.failure, CHUNKS.auth, (chunk) => [chunk.FailurePage]),
  bare(PATHS.logout, CHUNKS.auth, (chunk) => [chunk.LogoutPage]),
  ...(['tos', 'privacy'] as const).map((kind) =>
    bare(PATHS[kind], CHUNKS.legal, (chunk) => [chunk.legalPage(kind), chunk.loadLegal(kind)]),
  ),
  { path: PATHS.forbidden, screen: { Frame: BareFrame, Page: () => <ErrorPage status={403} /> } },
  { path: '/maintenance', screen: { Frame: BareFrame, Page: MaintenancePage } },

  {
    path: '/admin/:slug?/:id?',
    guard: guards.admin,
    async screen() {
      const { AdminFrame, AdminPage } = await CHUNKS.admin();
      return { Frame: AdminFrame, Page: AdminPage, isInteractive: true };
    },
  },
];
