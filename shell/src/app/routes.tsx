import type { ComponentType } from 'react';
import type { LoaderFunctionArgs, NonIndexRouteObject, RouteObject } from 'react-router-dom';
import { ErrorPage } from '../features/errors/error-page';
import { Crash } from '../features/errors/crash';
import { BareFrame, SiteFrame } from '../features/frame/frames';
import { loadQuestionList, QuestionListPage } from '../features/questions/question-list-page';
import * as guards from './guards';
import type { PageLoader } from './page-loader';
import { PATHS } from './paths';
import { Root } from './root';
import type { AppStore } from './store';

const ask = () => import('../features/ask/ask-page');
const thread = () => import('../features/thread/question-page');
const search = () => import('../features/search/search-page');
const tags = () => import('../features/tags');
const auth = () => import('../features/auth');
const admin = () => import('../features/admin');

export function createRoutes(store: AppStore): RouteObject[] {
  const loader =
    (load: PageLoader) =>
    async ({ params, request }: LoaderFunctionArgs) => {
      const result = await load(store, { params, query: new URL(request.url).searchParams });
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
      const [Component, load] = pick(await chunk());
      return { Component, loader: load && loader(load) };
    };
    return { path, lazy, handle: { guard } };
  }

  const content: RouteObject[] = [
    { path: '/', Component: QuestionListPage, loader: loader(loadQuestionList) },
    { path: '/questions', Component: QuestionListPage, loader: loader(loadQuestionList) },
    page(PATHS.ask, ask, (chunk) => [chunk.AskPage], guards.activated),
    page('/questions/:questionId/:second?/:third?', thread, (chunk) => [chunk.QuestionPage, chunk.loadThread]),
    page('/search', search, (chunk) => [chunk.SearchPage, chunk.loadSearch]),
    page('/tags', tags, (chunk) => [chunk.TagListPage, chunk.loadTagList]),
    page('/tags/:slug', tags, (chunk) => [chunk.TagPage, chunk.loadTag]),
    { path: '*', element: <ErrorPage status={404} /> },
  ];

  const standalone: RouteObject[] = [
    page(PATHS.login, auth, (chunk) => [chunk.LoginPage], guards.loggedOut),
    page(PATHS.signUp, auth, (chunk) => [chunk.SignUpPage], guards.signUp),
    page(PATHS.accountRecovery, auth, (chunk) => [chunk.RecoveryPage]),
    page(PATHS.passwordReset, auth, (chunk) => [chunk.ResetPage]),
    page(PATHS.accountActivation, auth, (chunk) => [chunk.ActivationPage]),
    page(PATHS.activationSuccess, auth, (chunk) => [chunk.ActivationSuccessPage], guards.activated),
    page(PATHS.activationFailed, auth, (chunk) => [chunk.ActivationFailedPage], guards.notActivated),
    page(PATHS.inactive, auth, (chunk) => [chunk.InactivePage], guards.unverified),
    page(PATHS.suspended, auth, (chunk) => [chunk.SuspendedPage], guards.suspended),
    page(PATHS.authLanding, auth, (chunk) => [chunk.AuthLandingPage]),
    page(PATHS.logout, auth, (chunk) => [chunk.LogoutPage]),
    { path: PATHS.forbidden, element: <ErrorPage status={403} /> },
    { path: '/50x', element: <ErrorPage status={500} /> },
    { path: '/maintenance', element: <ErrorPage status={503} /> },
  ];

  const adminConsole: RouteObject = {
    ...page('/admin', admin, (chunk) => [chunk.AdminFrame], guards.admin),
    children: [
      page('dashboard?', admin, (chunk) => [chunk.DashboardPage]),
      page('users', admin, (chunk) => [chunk.UsersPage]),
      page('general', admin, (chunk) => [chunk.GeneralPage]),
      page('login', admin, (chunk) => [chunk.LoginSettingsPage]),
      page('write', admin, (chunk) => [chunk.WritePage]),
      page('seo', admin, (chunk) => [chunk.SeoPage]),
      page('smtp', admin, (chunk) => [chunk.SmtpPage]),
      page('privileges', admin, (chunk) => [chunk.PrivilegesPage]),
      page('installed-plugins', admin, (chunk) => [chunk.PluginsPage]),
    ],
  };

  const frames = [
    { Component: SiteFrame, children: content },
    { Component: BareFrame, children: standalone },
    adminConsole,
  ];
  return [{ Component: Root, children: [{ ErrorBoundary: Crash, children: frames }] }];
}
