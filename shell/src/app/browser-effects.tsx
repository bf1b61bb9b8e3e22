import { languageTagOf } from '@askloom/sdk/contract';
import { useAddress, useNavigate, useNotices, useSiteInfo, useTranslate, useUser } from '@askloom/sdk/ui';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { ScrollRestoration, useLocation } from 'react-router-dom';
import { api, REFETCH, type Services } from '../runtime/api';
import { reactionTo } from '../runtime/failure-reactions';
import { siteApi } from '../runtime/site-api';
import { CaptchaHost } from './captcha/captcha-host';
import { useRemotes } from '../plugins/slot';
import { usePluginStylesheets } from '../plugins/stylesheets';
import { useBoot } from '../runtime/boot';
import { useCustomCodeEffects } from '../shared/layout/custom-code';
import { LeaveGuard } from '../runtime/leave-guard';
import { refreshUser, restoreSession, switchToken } from '../runtime/log-in';
import { LoginEffects } from './login-effects';
import { PATHS } from '../runtime/paths';
import { TOKEN_KEY } from '../runtime/session';
import { useAppDispatch, useAppSelector } from '../runtime/store';

const REFRESH_THROTTLE_MS = 10_000;

function useSession(): void {
  const dispatch = useAppDispatch();
  const { storage } = useBoot();
  const { token, ready, hasEnded } = useAppSelector(({ session }) => session);
  const { toast } = useNotices();
  const expired = useTranslate()('auth.expired');

  useEffect(() => void dispatch(restoreSession()), [dispatch]);
  useEffect(() => void (hasEnded && toast(expired, 'info')), [hasEnded, toast, expired]);

  useEffect(() => {
    if (!ready) return;
    document.documentElement.toggleAttribute('data-ready', true);
    // A login or logout in another tab holds in this one.
    const follow = (): void => {
      const stored = storage.read<string>(TOKEN_KEY) ?? '';
      if (stored !== token) void dispatch(switchToken(stored));
    };
    addEventListener('storage', follow);
    return () => removeEventListener('storage', follow);
  }, [ready, token, storage, dispatch]);
}

/** An open tab picks up new plugins at its next navigation, and new settings, reputation and spaces soon after. */
function useRefreshOnNavigation(): void {
  const dispatch = useAppDispatch();
  const { key } = useLocation();
  const last = useRef({ key, refreshedAt: 0 });

  useEffect(() => {
    if (last.current.key === key) return;
    last.current.key = key;
    void dispatch(siteApi.endpoints.remotes.initiate(undefined, REFETCH));
    if (Date.now() - last.current.refreshedAt < REFRESH_THROTTLE_MS) return;
    last.current.refreshedAt = Date.now();
    void dispatch(siteApi.endpoints.siteInfo.initiate(undefined, REFETCH));
    void dispatch(refreshUser());
    dispatch(api.util.invalidateTags(['SpaceMenu']));
  }, [key, dispatch]);
}

/** A document's policy cannot change, so a plugin that needs further origins needs a new document. */
function useOriginsOfPlugins(): void {
  const needed = useRemotes().flatMap(({ origins }) => origins);
  const [allowed] = useState(needed);
  const isLacking = needed.some((origin) => !allowed.includes(origin));
  useEffect(() => void (isLacking && location.reload()), [isLacking]);
}

/** A member's own language and colour scheme, or else the browser's or the site's. */
function usePreferences(): void {
  const dispatch = useAppDispatch();
  const info = useSiteInfo();
  const user = useUser();
  const { i18n, browserLanguage = info.interface.language } = useBoot();
  const language = user && user.language !== 'Default' ? user.language : browserLanguage;
  const scheme = user && user.color_scheme !== 'default' ? user.color_scheme : info.theme.color_scheme;

  useEffect(() => {
    if (i18n.language !== languageTagOf(language))
      void import('./apply-language').then(({ applyLanguage }) => dispatch(applyLanguage(language)));
  }, [language, i18n, dispatch]);
  useEffect(() => document.documentElement.setAttribute('data-scheme', scheme), [scheme]);
}

function useFailureReactions(): void {
  const dispatch = useAppDispatch();
  const { connect } = useBoot();
  const { path } = useAddress();
  const { toast, ask } = useNotices();
  const navigate = useNavigate();
  const t = useTranslate();

  useEffect(() => {
    const onFailure: Services['onFailure'] = (failure, call) => {
      const reaction = reactionTo(failure, { call, path });
      const notice = { title: t('errors.dialog_title'), message: failure.msg };
      if (reaction.kind === 'toast') toast(failure.msg, 'danger');
      if (reaction.kind === 'dialog') void ask(notice);
      if (reaction.kind === 'confirm') void ask({ ...notice, action: t('kit.ok') });
      if (reaction.kind === 'log-in') {
        toast(t('auth.expired'), 'info');
        void dispatch(switchToken('')).then(() => navigate(PATHS.login));
      }
      if (reaction.kind === 'go') {
        // The account has changed since it was read, and the guards must agree with the server.
        void dispatch(refreshUser()).then(() => navigate(reaction.to, { replace: reaction.replace }));
      }
      return reaction.kind !== 'leave';
    };
    // A toast would be gone before a list of names is read, or give way to the one that says the write is done.
    connect({ onFailure, onWarning: (message) => void ask({ title: t('errors.warning_title'), message }) });
  }, [connect, path, toast, ask, navigate, t, dispatch]);
}

/** What the app does in a browser besides showing pages. */
export function BrowserEffects(): ReactNode {
  useFailureReactions();
  useSession();
  useRefreshOnNavigation();
  usePreferences();
  useOriginsOfPlugins();
  usePluginStylesheets();
  useCustomCodeEffects();
  return (
    <>
      {/* A jump within the page gets no key of its own. */}
      <ScrollRestoration getKey={({ key, hash }) => key + hash} />
      <CaptchaHost />
      <LeaveGuard />
      <LoginEffects />
    </>
  );
}
