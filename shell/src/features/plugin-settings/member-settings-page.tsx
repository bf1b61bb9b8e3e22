import { ButtonLink, EmptyState, Row, Stack, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { Navigate, useParams } from 'react-router-dom';
import { styled } from 'styled-components';
import { api, read, write } from '../../api/api';
import { PATHS } from '../../app/paths';
import { usePage } from '../../app/use-page';
import { ErrorPage } from '../errors/error-page';
import { Loaded } from '../errors/loaded';
import { SettingsForm } from './settings-form';

const settingsApi = api.injectEndpoints({
  endpoints: (build) => ({
    configurable: read(build, 'GET user/plugin/configs'),
    ownConfig: read(build, 'GET user/plugin/config'),
    saveOwnConfig: write(build, 'PUT user/plugin/config'),
  }),
});

const Narrow = styled(Stack)`
  max-inline-size: 680px;
`;

function OwnSettings({ slug }: { slug: string }): ReactNode {
  const named = { plugin_slug_name: slug };
  const query = settingsApi.useOwnConfigQuery(named, { refetchOnMountOrArgChange: true });
  const [save] = settingsApi.useSaveOwnConfigMutation();
  return <SettingsForm query={query} save={(values) => save({ ...named, config_fields: values })} />;
}

export function MemberSettingsPage(): ReactNode {
  const t = useTranslate();
  const { slug } = useParams();
  const query = settingsApi.useConfigurableQuery(undefined, { refetchOnMountOrArgChange: true });
  usePage(t('plugin_settings.title'));

  return (
    <Loaded query={query}>
      {(plugins) => {
        const [first] = plugins;
        if (!slug)
          return first ? (
            <Navigate to={`${PATHS.settings}/${first.slug_name}`} replace />
          ) : (
            <EmptyState isPage title={t('plugin_settings.title')} message={t('plugin_settings.none')} />
          );
        if (!plugins.some((plugin) => plugin.slug_name === slug)) return <ErrorPage status={404} />;
        return (
          <Narrow>
            <h1>{t('plugin_settings.title')}</h1>
            <Row as="nav" aria-label={t('plugin_settings.title')}>
              {plugins.map(({ slug_name: other, name }) => (
                <ButtonLink
                  key={other}
                  to={`${PATHS.settings}/${other}`}
                  variant={other === slug ? 'secondary' : 'plain'}
                  aria-current={other === slug ? 'page' : undefined}
                >
                  {name}
                </ButtonLink>
              ))}
            </Row>
            <OwnSettings key={slug} slug={slug} />
          </Narrow>
        );
      }}
    </Loaded>
  );
}
