import type { ComponentType } from 'react';
import type { LoaderFunctionArgs, NonIndexRouteObject, RouteObject } from 'react-router-dom';
import { Crash } from './crash';
import { ErrorPage } from '../ui/error-page';
import { BareFrame, SiteFrame } from './frame/frames';
import { loadQuestionList, QuestionListPage } from '../pages/questions/question-list-page';
import { withEnglish } from '../runtime/english';
import type { PageLoader } from '../runtime/page-loader';
import { PATHS } from '../runtime/paths';
import { MaintenancePage } from './frame/maintenance-page';
import { Root } from './root';
import type { AppStore } from '../runtime/store';
import * as guards from '../runtime/guards';

const CHUNKS = {
  ask: () => import('../pages/ask/ask-page'),
  thread: () => import('../pages/thread/question-page'),
  linked: () => import('../pages/questions/linked-page'),
  edit: () => import('../pages/edit'),
  history: () => import('../pages/history'),
  review: () => import('../pages/review/review-page'),
  badges: () => import('../pages/badges/badge-pages'),
  notifications: () => import('../pages/notifications/notifications-page'),
  people: () => import('../pages/people'),
  search: () => import('../pages/search/search-page'),
  tags: () => import('../pages/tags'),
  settings: () => import('../pages/settings/settings-page'),
  legal: () => import('../pages/legal/legal-page'),
  auth: () => import('../pages/auth'),
  plugin: () => import('../plugins/plugin-page'),
  admin: () => import('./admin-console'),
};

/** On the server one set of routes serves every request, and each brings its store as the loaders' context. */
export function createRoutes(store?: AppStore): RouteObject[] {
  const loader =
    (load: PageLoader) =>
    async ({ params, request, context }: LoaderFunctionArgs) => {
      const result = await load(store ?? (context as AppStore), { params, query: new URL(request.url).searchParams });
      // What was read is in the store, so the router is given nothing but a redirect.
      return result instanceof Response ? result : null;
    };

  /** A page from a chunk of its own. */
  function page<Chunk>(
    path: string,
    chunk: () => Promise<Chunk>,
    pick: (chunk: Chunk) => [ComponentType, PageLoader?],
    guard?: guards.Guard,
  ): NonIndexRouteObject {
    const lazy = async (): Promise<Pick<RouteObject, 'Component' | 'loader'>> => {
      const [Component, load] = pick(await withEnglish(chunk()));
      return { Component, loader: load && loader(load) };
    };
    return { path, lazy, handle: { guard } };
  }

  const content: RouteObject[] = [
    { path: '/', Component: QuestionListPage, loader: loader(loadQuestionList) },
    { path: '/questions', Component: QuestionListPage, loader: loader(loadQuestionList) },
    page(PATHS.ask, CHUNKS.ask, (chunk) => [chunk.AskPage], guards.activated),
    page('/questions/:questionId/:second?/:third?', CHUNKS.thread, (chunk) => [chunk.QuestionPage, chunk.loadThread]),
    page('/questions/linked/:id', CHUNKS.linked, (chunk) => [chunk.LinkedPage, chunk.loadLinked]),
    page('/posts/:id/edit', CHUNKS.edit, (chunk) => [chunk.EditQuestionPage, chunk.loadPost], guards.activated),
    page(
      '/posts/:questionId/:id/edit',
      CHUNKS.edit,
      (chunk) => [chunk.EditAnswerPage, chunk.loadPost],
      guards.activated,
    ),
    page('/posts/:questionId?/:id/timeline', CHUNKS.history, (chunk) => [chunk.TimelinePage], guards.activated),
    page(PATHS.review, CHUNKS.review, (chunk) => [chunk.ReviewPage], guards.activated),
    page('/search', CHUNKS.search, (chunk) => [chunk.SearchPage, chunk.loadSearch]),
    page('/tags', CHUNKS.tags, (chunk) => [chunk.TagListPage, chunk.loadTagList]),
    page('/tags/:slug', CHUNKS.tags, (chunk) => [chunk.TagPage, chunk.loadTag]),
    { ...page(PATHS.createTag, CHUNKS.edit, (chunk) => [chunk.CreateTagPage], guards.staff), caseSensitive: true },
    page('/tags/:slug/info', CHUNKS.tags, (chunk) => [chunk.TagInfoPage, chunk.loadTagInfo]),
    page('/tags/:id/edit', CHUNKS.edit, (chunk) => [chunk.EditTagPage, chunk.loadTagById], guards.activated),
    page('/tags/:id/timeline', CHUNKS.history, (chunk) => [chunk.TimelinePage], guards.activated),
    page('/users', CHUNKS.people, (chunk) => [chunk.UsersPage, chunk.loadUsers]),
    page('/users/:username/:tab?', CHUNKS.people, (chunk) => [chunk.ProfilePage, chunk.loadProfile], guards.ownTabs),
    page(`${PATHS.settings}/:slug?`, CHUNKS.settings, (chunk) => [chunk.MemberSettingsPage], guards.activated),
    page(
      `${PATHS.notifications}/:type?/:subType?`,
      CHUNKS.notifications,
      (chunk) => [chunk.NotificationsPage],
      guards.activated,
    ),
    page(PATHS.badges, CHUNKS.badges, (chunk) => [chunk.BadgeListPage, chunk.loadBadges]),
    page(`${PATHS.badges}/:id`, CHUNKS.badges, (chunk) => [chunk.BadgePage, chunk.loadBadge]),
    page('*', CHUNKS.plugin, (chunk) => [chunk.PluginPage, chunk.loadPluginPage]),
  ];

  const standalone: RouteObject[] = [
    page(PATHS.login, CHUNKS.auth, (chunk) => [chunk.LoginPage, chunk.loadConnectors], guards.loggedOut),
    page(PATHS.signUp, CHUNKS.auth, (chunk) => [chunk.SignUpPage, chunk.loadConnectors], guards.signUp),
    page(PATHS.accountRecovery, CHUNKS.auth, (chunk) => [chunk.RecoveryPage]),
    page(PATHS.passwordReset, CHUNKS.auth, (chunk) => [chunk.ResetPage]),
    page(PATHS.accountActivation, CHUNKS.auth, (chunk) => [chunk.ActivationPage]),
    page(PATHS.activationSuccess, CHUNKS.auth, (chunk) => [chunk.ActivationSuccessPage], guards.activated),
    page(PATHS.activationFailed, CHUNKS.auth, (chunk) => [chunk.ActivationFailedPage], guards.notActivated),
    page(PATHS.inactive, CHUNKS.auth, (chunk) => [chunk.InactivePage], guards.unverified),
    page(PATHS.suspended, CHUNKS.auth, (chunk) => [chunk.SuspendedPage], guards.suspended),
    page(PATHS.authLanding, CHUNKS.auth, (chunk) => [chunk.AuthLandingPage]),
    page(PATHS.changeEmail, CHUNKS.auth, (chunk) => [chunk.ChangeAddressPage], guards.loggedIn),
    page(PATHS.confirmNewEmail, CHUNKS.auth, (chunk) => [chunk.ConfirmAddressPage]),
    page(PATHS.confirmEmail, CHUNKS.auth, (chunk) => [chunk.GiveAddressPage]),
    page(PATHS.unsubscribe, CHUNKS.auth, (chunk) => [chunk.UnsubscribePage]),
    page(PATHS.centerAuth, CHUNKS.auth, (chunk) => [chunk.CenterAuthPage], guards.loggedOut),
    page(PATHS.centerFailed, CHUNKS.auth, (chunk) => [chunk.CenterFailedPage]),
    page(PATHS.failure, CHUNKS.auth, (chunk) => [chunk.FailurePage]),
    page(PATHS.logout, CHUNKS.auth, (chunk) => [chunk.LogoutPage]),
    ...(['tos', 'privacy'] as const).map((kind) =>
      page(PATHS[kind], CHUNKS.legal, (chunk) => [chunk.legalPage(kind), chunk.loadLegal(kind)]),
    ),
    { path: PATHS.forbidden, element: <ErrorPage status={403} /> },
    { path: '/maintenance', Component: MaintenancePage },
  ];

  const adminConsole: RouteObject = {
    ...page('/admin', CHUNKS.admin, (chunk) => [chunk.AdminFrame], guards.admin),
    children: [
      page('dashboard?', CHUNKS.admin, (chunk) => [chunk.DashboardPage]),
      page('users', CHUNKS.admin, (chunk) => [chunk.UsersPage]),
      page('users/:id', CHUNKS.admin, (chunk) => [chunk.UserPage]),
      page('questions', CHUNKS.admin, (chunk) => [chunk.QuestionsPage]),
      page('answers', CHUNKS.admin, (chunk) => [chunk.AnswersPage]),
      page('themes', CHUNKS.admin, (chunk) => [chunk.ThemesPage]),
      page('css-html', CHUNKS.admin, (chunk) => [chunk.CustomCodePage]),
      page('interface', CHUNKS.admin, (chunk) => [chunk.InterfacePage]),
      page('branding', CHUNKS.admin, (chunk) => [chunk.BrandingPage]),
      page('legal', CHUNKS.admin, (chunk) => [chunk.LegalSettingsPage]),
      page('maintenance', CHUNKS.admin, (chunk) => [chunk.MaintenancePage]),
      page('backups', CHUNKS.admin, (chunk) => [chunk.BackupsPage]),
      page('badges', CHUNKS.admin, (chunk) => [chunk.BadgesPage]),
      page('audit', CHUNKS.admin, (chunk) => [chunk.AuditPage]),
      page('general', CHUNKS.admin, (chunk) => [chunk.GeneralPage]),
      page('login', CHUNKS.admin, (chunk) => [chunk.LoginSettingsPage]),
      page('settings-users', CHUNKS.admin, (chunk) => [chunk.MemberRulesPage]),
      page('limits', CHUNKS.admin, (chunk) => [chunk.LimitsPage]),
      page('write', CHUNKS.admin, (chunk) => [chunk.WritePage]),
      page('seo', CHUNKS.admin, (chunk) => [chunk.SeoPage]),
      page('smtp', CHUNKS.admin, (chunk) => [chunk.SmtpPage]),
      page('privileges', CHUNKS.admin, (chunk) => [chunk.PrivilegesPage]),
      page('installed-plugins', CHUNKS.admin, (chunk) => [chunk.PluginsPage]),
      page('installed-plugins/add', CHUNKS.admin, (chunk) => [chunk.AddPluginsPage]),
      page(':slug', CHUNKS.admin, (chunk) => [chunk.PluginPage]),
    ],
  };

  const frames = [
    { Component: SiteFrame, children: content },
    { Component: BareFrame, children: standalone },
    adminConsole,
  ];
  return [{ Component: Root, children: [{ ErrorBoundary: Crash, children: frames }] }];
}
