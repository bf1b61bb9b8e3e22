import { PLUGIN_TYPES, type InstalledPlugin } from '@askloom/sdk/contract';
import { ButtonLink, EmptyState, Row, Stack, Tabs, useAddress, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { PATHS } from '../../../runtime/paths';
import { usePage } from '../../../runtime/use-page';
import { Loaded } from '../../../ui/loaded';
import { choiceIn } from '../../../ui/query-values';
import { GroupedPlugins, OrderedPlugins } from './plugin-lists';
import { pluginsApi } from './plugins-api';
import { LIVE } from './polling';

const STATUSES = ['all', 'active', 'inactive', 'outdated', 'failing'] as const;
const LAYOUTS = ['groups', 'order'] as const;
const TYPES = ['all', ...PLUGIN_TYPES] as const;

function hasStatus({ status, enabled }: InstalledPlugin, wanted: string): boolean {
  return ['all', status, status !== 'failing' && (enabled ? 'active' : 'inactive')].includes(wanted);
}

export function PluginsPage(): ReactNode {
  const t = useTranslate();
  const { query } = useAddress();
  const status = choiceIn(query, 'status', STATUSES);
  const type = choiceIn(query, 'type', TYPES);
  const layout = choiceIn(query, 'list', LAYOUTS);
  usePage(t('admin.plugins.title'));

  const list = (all: InstalledPlugin[]): ReactNode => {
    const shown = all.filter((plugin) => hasStatus(plugin, status) && (type === 'all' || plugin.types.includes(type)));
    if (shown.length === 0)
      return <EmptyState title={t('admin.plugins.none.title')} message={t('admin.plugins.none.message')} />;
    return layout === 'order' ? <OrderedPlugins shown={shown} all={all} /> : <GroupedPlugins shown={shown} />;
  };

  return (
    <Stack>
      <Row $spread>
        <h1>{t('admin.plugins.title')}</h1>
        <ButtonLink variant="primary" to={PATHS.addPlugins}>
          {t('admin.plugins.add.title')}
        </ButtonLink>
      </Row>
      <Row $spread>
        <Tabs
          label={t('admin.users.columns.status')}
          param="status"
          current={status}
          options={STATUSES.map((value) => ({ value, label: t(`admin.plugins.status.${value}`) }))}
        />
        <Tabs
          label={t('admin.plugins.list.label')}
          param="list"
          current={layout}
          options={LAYOUTS.map((value) => ({ value, label: t(`admin.plugins.list.${value}`) }))}
        />
        <Tabs
          label={t('admin.plugins.type.label')}
          param="type"
          current={type}
          options={TYPES.map((value) => ({ value, label: t(`admin.plugins.type.${value}`) }))}
        />
      </Row>
      <Loaded query={pluginsApi.usePluginsQuery({}, LIVE)}>{list}</Loaded>
    </Stack>
  );
}
