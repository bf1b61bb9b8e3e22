import { type InstalledPlugin, PLUGIN_CATEGORIES } from '@askloom/sdk/contract';
import { Button, Card, Link, Muted, PHONE, Row, Stack, useTranslate } from '@askloom/sdk/ui';
import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { Facts, Problems, StatusBadge, SwitchButton } from './plugin-parts';
import { pluginsApi } from './plugins-api';

const Rows = styled(Card)`
  padding-block: 0;
`;

const Item = styled.article`
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  align-items: center;
  gap: var(--space-1) var(--space-4);
  padding-block: var(--space-3);

  & + & {
    border-block-start: 1px solid var(--border);
  }
  > :nth-child(2) {
    grid-row: span 2;
  }
  > :nth-child(n + 4) {
    grid-column: 1 / -1;
  }

  /* The sentence goes under the buttons. */
  ${PHONE} {
    > :nth-child(2) {
      grid-row: auto;
    }
    > :nth-child(3) {
      grid-column: 1 / -1;
    }
  }
`;

function PluginRow({ plugin, children }: { plugin: InstalledPlugin; children?: ReactNode }): ReactNode {
  return (
    <Item data-plugin={plugin.slug_name}>
      <Row>
        <h3>
          <Link to={`/admin/${plugin.slug_name}`}>{plugin.name}</Link>
        </h3>
        {plugin.status !== 'inactive' && <StatusBadge plugin={plugin} />}
      </Row>
      <Row $gap={1}>
        {children}
        <SwitchButton plugin={plugin} quiet />
      </Row>
      <Stack $gap={1}>
        <p dir="auto">{plugin.description}</p>
        {plugin.source !== 'bundled' && <Facts plugin={plugin} />}
      </Stack>
      <Problems plugin={plugin} />
    </Item>
  );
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

export function GroupedPlugins({ shown }: { shown: InstalledPlugin[] }): ReactNode {
  const t = useTranslate();
  return PLUGIN_CATEGORIES.map((category) => {
    const plugins = shown.filter((plugin) => plugin.category === category).sort((a, b) => a.name.localeCompare(b.name));
    if (plugins.length === 0) return null;
    return (
      <Stack as="section" $gap={2} key={category} data-category={category}>
        <h2>{t(`admin.plugins.category.${category}`)}</h2>
        <Rows>
          {plugins.map((plugin) => (
            <PluginRow key={plugin.slug_name} plugin={plugin} />
          ))}
        </Rows>
      </Stack>
    );
  });
}

/** The order runs across the groups, so it has a list of its own. */
export function OrderedPlugins({ shown, all }: { shown: InstalledPlugin[]; all: InstalledPlugin[] }): ReactNode {
  const t = useTranslate();
  return (
    <Stack as="section" $gap={2}>
      <h2>{t('admin.plugins.list.order')}</h2>
      <Muted>{t('admin.plugins.order_help')}</Muted>
      <Rows>
        {shown.map((plugin) => (
          <PluginRow key={plugin.slug_name} plugin={plugin}>
            <OrderButtons plugin={plugin} shown={shown} all={all} />
          </PluginRow>
        ))}
      </Rows>
    </Stack>
  );
}
