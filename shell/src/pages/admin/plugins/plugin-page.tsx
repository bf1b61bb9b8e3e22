import type { InstalledPlugin } from '@askloom/sdk/contract';
import { Row, Skeleton, Stack, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { usePage } from '../../../runtime/use-page';
import { useParams } from '../../../runtime/route';
import { Slot } from '../../../plugins/slot';
import { ErrorPage } from '../../../ui/error-page';
import { Loaded } from '../../../ui/loaded';
import { Section } from '../../../ui/section';
import { SettingsForm } from '../../../shared/plugin-settings/settings-form';
import { FRESH } from '../admin-api';
import { Activity } from './activity';
import { Callbacks } from './callbacks';
import { GrantList } from './consent';
import { GuardPolicyForm } from './guard-policy-form';
import { LockOutWarning } from './lock-out-warning';
import { RestartButton, StatusBadge, Facts, Problems, SwitchButton } from './plugin-parts';
import { pluginsApi } from './plugins-api';
import { Quotas } from './quotas';
import { VersionActions } from './version-actions';
import { LIVE } from './polling';

const Narrow = styled(Stack)`
  max-inline-size: 760px;

  section {
    padding-block-start: var(--space-5);
    border-block-start: 1px solid var(--border);
  }
`;

function SiteSettings({ slug }: { slug: string }): ReactNode {
  const named = { plugin_slug_name: slug };
  const query = pluginsApi.useConfigQuery({ ...named, lists_as_arrays: true }, FRESH);
  const [save] = pluginsApi.useSaveConfigMutation();
  return <SettingsForm query={query} save={(values) => save({ ...named, config_fields: values })} />;
}

function Details({ plugin }: { plugin: InstalledPlugin }): ReactNode {
  const t = useTranslate();
  usePage(plugin.name);
  return (
    <Narrow $gap={5}>
      <Stack $gap={2}>
        <Row $spread>
          <Row>
            <h1>{plugin.name}</h1>
            {!(plugin.only_imports && plugin.status === 'inactive') && <StatusBadge plugin={plugin} />}
          </Row>
          <Row>
            <RestartButton plugin={plugin} />
            <SwitchButton plugin={plugin} />
          </Row>
        </Row>
        <p dir="auto">{plugin.description}</p>
        <Facts plugin={plugin} />
        <Problems plugin={plugin} />
        {plugin.link && (
          <a href={plugin.link} rel="noreferrer">
            {plugin.link}
          </a>
        )}
      </Stack>
      {plugin.types.includes('connector') && <LockOutWarning />}
      {plugin.source === 'archive' && <VersionActions plugin={plugin} />}
      {plugin.types.includes('connector') && <Callbacks slug={plugin.slug_name} />}
      {plugin.have_config && (
        <Section title={t('admin.settings')}>
          <SiteSettings slug={plugin.slug_name} />
        </Section>
      )}
      <Slot name="admin" only={(remote) => remote.slug_name === plugin.slug_name} essential />
      {plugin.guard_policy && (
        <Section title={t('admin.plugins.capability.guards')}>
          <GuardPolicyForm slug={plugin.slug_name} policy={plugin.guard_policy} />
        </Section>
      )}
      {!plugin.only_imports && (
        <>
          <Section title={t('admin.plugins.permission.title')}>
            <GrantList permissions={plugin.permissions} origins={plugin.origins} />
          </Section>
          <Section title={t('admin.plugins.quotas.title')}>
            <Quotas slug={plugin.slug_name} />
          </Section>
          <Section title={t('admin.plugins.activity.title')}>
            <Activity slug={plugin.slug_name} />
          </Section>
        </>
      )}
    </Narrow>
  );
}

export function PluginPage(): ReactNode {
  const { slug } = useParams();
  const query = pluginsApi.usePluginsQuery({}, LIVE);
  return (
    <Loaded query={query}>
      {(plugins) => {
        const plugin = plugins.find((candidate) => candidate.slug_name === slug);
        if (plugin) return <Details key={slug} plugin={plugin} />;
        return query.isFetching ? <Skeleton /> : <ErrorPage status={404} />;
      }}
    </Loaded>
  );
}
