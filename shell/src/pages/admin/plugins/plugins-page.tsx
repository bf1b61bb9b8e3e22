import { PLUGIN_TYPES, type InstalledPlugin } from '@askloom/sdk/contract';
import {
  Button,
  ButtonLink,
  Card,
  EmptyState,
  Link,
  Muted,
  Row,
  Stack,
  Tabs,
  useAddress,
  useTranslate,
} from '@askloom/sdk/ui';
import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { PATHS } from '../../../runtime/paths';
import { usePage } from '../../../runtime/use-page';
import { Loaded } from '../../../ui/loaded';
import { choiceIn } from '../../../ui/query-values';
import { StatusBadge, Summary, SwitchButton } from './plugin-parts';
import { pluginsApi } from './plugins-api';
import { LIVE } from './polling';

const STATUSES = ['all', 'active', 'inactive', 'outdated', 'failing'] as const;
const TYPES = ['all', ...PLUGIN_TYPES] as const;

function hasStatus({ status, enabled }: InstalledPlugin, wanted: string): boolean {
  return ['all', status, status !== 'failing' && (enabled ? 'active' : 'inactive')].includes(wanted);
}

/** Swaps a plugin with its neighbour among those on show. */
function OrderButtons({
  plugin,
  shown,
  all,
}: {
  plugin: InstalledPlugin;
  shown: InstalledPlugin[];
  all: InstalledPlugin[];
}): ReactNode {
  const t = useTranslate();
  const [setOrder] = pluginsApi.useSetOrderMutation();
  const moves = [
    { Icon: ArrowUp, key: 'earlier', other: shown[shown.indexOf(plugin) - 1] },
    { Icon: ArrowDown, key: 'later', other: shown[shown.indexOf(plugin) + 1] },
  ];
  const swapWith = (other: InstalledPlugin): string[] =>
    all.map((entry) => (entry === plugin ? other : entry === other ? plugin : entry).slug_name);

  return moves.map(({ Icon, key, other }) => (
    <Button
      key={key}
      variant="plain"
      aria-label={t(`admin.plugins.${key}`, { name: plugin.name })}
      disabled={!other}
      onClick={() => other && void setOrder({ slug_names: swapWith(other) })}
    >
      <Icon size={16} aria-hidden />
    </Button>
  ));
}

export function PluginsPage(): ReactNode {
  const t = useTranslate();
  const { query } = useAddress();
  const status = choiceIn(query, 'status', STATUSES);
  const type = choiceIn(query, 'type', TYPES);
  usePage(t('admin.plugins.title'));

  const list = (all: InstalledPlugin[]): ReactNode => {
    const shown = all.filter((plugin) => hasStatus(plugin, status) && (type === 'all' || plugin.types.includes(type)));
    if (shown.length === 0)
      return <EmptyState title={t('admin.plugins.none.title')} message={t('admin.plugins.none.message')} />;
    return shown.map((plugin) => (
      <Card as="article" key={plugin.slug_name} data-plugin={plugin.slug_name}>
        <Stack $gap={2}>
          <Row $spread>
            <Row>
              <h2>
                <Link to={`/admin/${plugin.slug_name}`}>{plugin.name}</Link>
              </h2>
              <StatusBadge plugin={plugin} />
            </Row>
            <Row $gap={1}>
              <OrderButtons plugin={plugin} shown={shown} all={all} />
              <SwitchButton plugin={plugin} />
            </Row>
          </Row>
          <Summary plugin={plugin} />
        </Stack>
      </Card>
    ));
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
          label={t('admin.plugins.type.label')}
          param="type"
          current={type}
          options={TYPES.map((value) => ({ value, label: t(`admin.plugins.type.${value}`) }))}
        />
      </Row>
      <Loaded query={pluginsApi.usePluginsQuery({}, LIVE)}>{list}</Loaded>
      <Muted>{t('admin.plugins.order_help')}</Muted>
    </Stack>
  );
}
