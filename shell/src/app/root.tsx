import type { SiteInfo } from '@askloom/sdk/contract';
import { EnvironmentContext, GlobalStyle, NoticesProvider, SiteContext, type Environment } from '@askloom/sdk/ui';
import type { MakeCall, SiteAccess } from '@askloom/sdk/ui';
import { useCallback, useMemo, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Outlet, useLocation, useNavigate } from 'react-router-dom';
import { createGlobalStyle } from 'styled-components';
import { api } from '../runtime/api';
import { siteApi } from '../runtime/site-api';
import { ErrorState } from '../ui/error-state';
import { ClockProvider } from '../ui/time';
import { useBoot } from '../runtime/boot';
import { translatorOf } from '../runtime/i18n';
import { logInWith } from '../runtime/log-in';
import { paletteCss } from './palette';
import { useAppDispatch } from '../runtime/store';
import { BrowserEffects } from './browser-effects';

const ThemeStyle = createGlobalStyle<{ $colour: string }>`
  html:root { ${({ $colour }) => paletteCss($colour)} }
`;

function useRouterEnvironment(): Environment {
  const { basePath, latestQuery } = useBoot();
  const { i18n } = useTranslation();
  const { pathname, search } = useLocation();
  const go = useNavigate();

  const { language } = i18n;
  const t = useMemo(() => translatorOf(i18n, language), [i18n, language]);
  const navigate = useCallback<Environment['navigate']>((to, options) => void go(to, options), [go]);
  return useMemo(
    () => ({ t, basePath, navigate, latestQuery, address: { path: pathname, query: new URLSearchParams(search) } }),
    [t, basePath, navigate, latestQuery, pathname, search],
  );
}

function SiteProvider({ info, children }: { info: SiteInfo; children: ReactNode }): ReactNode {
  const dispatch = useAppDispatch();
  const { data: user = null } = siteApi.useCurrentUserQuery();

  const actions = useMemo(() => {
    const call = (name: string, input?: object, options?: object): Promise<unknown> =>
      dispatch(api.endpoints.anyCall.initiate({ name, input, ...options }, { track: false })).unwrap();
    const logIn: SiteAccess['logIn'] = (login) => dispatch(logInWith(login.access_token));
    return { call: call as MakeCall, logIn };
  }, [dispatch]);
  const access = useMemo(() => ({ info, user, ...actions }), [info, user, actions]);
  return <SiteContext value={access}>{children}</SiteContext>;
}

/** Gives every page, and every plugin, its surroundings. */
export function Root(): ReactNode {
  const { data: info } = siteApi.useSiteInfoQuery();
  const colour = info?.theme.theme_config[info.theme.theme]?.primary_color;
  return (
    <EnvironmentContext value={useRouterEnvironment()}>
      <GlobalStyle />
      {colour && <ThemeStyle $colour={colour} />}
      <NoticesProvider>
        {info ? (
          <SiteProvider info={info}>
            <ClockProvider>
              <Outlet />
            </ClockProvider>
            <BrowserEffects />
          </SiteProvider>
        ) : (
          <ErrorState status={500} />
        )}
      </NoticesProvider>
    </EnvironmentContext>
  );
}
