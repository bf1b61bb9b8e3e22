import { localeOf, type SiteInfo } from '@askloom/sdk/contract';
import { EnvironmentContext, NoticesProvider, SiteContext, type Environment } from '@askloom/sdk/ui';
import type { MakeCall, SiteAccess } from '@askloom/sdk/ui';
import { useCallback, useMemo, type ReactNode } from 'react';
import { api } from '../runtime/api';
import { siteApi } from '../runtime/site-api';
import { ErrorState } from '../ui/error-state';
import { ClockProvider } from '../ui/time';
import { useBoot } from '../runtime/boot';
import { translatorOf } from '../runtime/i18n';
import { logInWith, refreshUser } from '../runtime/log-in';
import { useAppDispatch } from '../runtime/store';
import { useRoute } from '../runtime/route';
import { useLanguage } from '../runtime/use-language';

function useEnvironment(language: string): Environment {
  const { basePath, latestQuery, i18n } = useBoot();
  const { path, search, navigate: go } = useRoute();

  const t = useMemo(() => translatorOf(i18n, language), [i18n, language]);
  const navigate = useCallback<Environment['navigate']>((to, options) => void go(to, options), [go]);
  return useMemo(
    () => ({ t, basePath, navigate, latestQuery, address: { path, query: new URLSearchParams(search) } }),
    [t, basePath, navigate, latestQuery, path, search],
  );
}

function SiteProvider({ info, children }: { info: SiteInfo; children: ReactNode }): ReactNode {
  const dispatch = useAppDispatch();
  const { data: user = null } = siteApi.useCurrentUserQuery();

  const actions = useMemo(() => {
    const call = (name: string, input?: object, options?: object): Promise<unknown> =>
      dispatch(api.endpoints.anyCall.initiate({ name, input, ...options }, { track: false })).unwrap();
    const logIn: SiteAccess['logIn'] = (login) => dispatch(logInWith(login.access_token));
    const refresh = (): void => {
      dispatch(api.util.invalidateTags(['Viewer']));
      void dispatch(refreshUser());
    };
    return { call: call as MakeCall, logIn, refresh };
  }, [dispatch]);
  const access = useMemo(() => ({ info, user, ...actions }), [info, user, actions]);
  return <SiteContext value={access}>{children}</SiteContext>;
}

interface RootProps {
  children: ReactNode;
  /** These two render no markup, and are given in browsers only. */
  styles?: (info?: SiteInfo) => ReactNode;
  effects?: ReactNode;
}

/** Gives every page, and every plugin, its surroundings. */
export function Root({ children, styles, effects }: RootProps): ReactNode {
  const { data: info } = siteApi.useSiteInfoQuery();
  const language = useLanguage();
  return (
    <EnvironmentContext value={useEnvironment(language)}>
      {styles?.(info)}
      <NoticesProvider>
        {info ? (
          <SiteProvider info={info}>
            <ClockProvider locale={localeOf(language)}>{children}</ClockProvider>
            {effects}
          </SiteProvider>
        ) : (
          <ErrorState status={500} />
        )}
      </NoticesProvider>
    </EnvironmentContext>
  );
}
