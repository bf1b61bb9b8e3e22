import { AUDIT_AREAS, postPath, type Reply } from '@askloom/sdk/contract';
import { Link, Muted, Row, Stack, Tabs, useAddress, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { useBoot } from '../../runtime/boot';
import { usePage } from '../../runtime/use-page';
import { FilterBox, filterIn } from '../../ui/filter-box';
import { choiceIn, pageIn } from '../../ui/query-values';
import { Time } from '../../ui/time';
import { UserLink } from '../../shared/posts/user-link';
import { adminApi, FRESH } from './admin-api';
import { LIST_PAGE_SIZE, ListTable, type ListColumn } from './list-table';
import { type SettingOption, useSettingOptions } from './use-setting-options';

const AREAS = ['all', ...AUDIT_AREAS] as const;
const SPANS = ['any', '1', '7', '30'] as const;

type Logged = Reply<'GET admin/audit/page'>['list'][number];

const Detail = styled(Muted)`
  display: block;
  white-space: pre-line;
`;

/** Where a group of settings has its strings under another name. */
const PAGES: Record<string, string | undefined> = { users: 'settings-users', theme: 'themes', custom: 'css-html' };

/** Calls a group of settings, its keys and their options what their page does. */
function useSettingNames({ action, label, detail, changes }: Logged): Pick<Logged, 'label' | 'detail'> {
  const t = useTranslate();
  const { i18n } = useBoot();
  const { data: language } = adminApi.useSiteLanguagesQuery(undefined, { skip: label !== 'interface' });
  const options: Record<string, SettingOption[] | undefined> = { ...useSettingOptions(), language };
  if (action !== 'settings.changed') return { label, detail };
  const page = PAGES[label] ?? label;
  const textOr = (key: string, otherwise: string): string => (i18n.exists(key) ? t(key) : otherwise);
  const reword = (_line: string, path: string, values: string): string => {
    const key = path.split('.').at(-1) ?? path;
    const change = changes.find((one) => one.key === path);
    const [before, after] = [change?.before, change?.after].map(
      (given) => options[key]?.find(({ value }) => value === given)?.label,
    );
    return textOr(`admin.${page}.${key}.label`, path) + (before && after ? `: ${before} → ${after}` : values);
  };
  return { label: textOr(`admin.${page}.title`, label), detail: detail.replace(/^([\w.]+)(:.*|)$/gm, reword) };
}

function ActionCell({ entry }: { entry: Logged }): ReactNode {
  const t = useTranslate();
  const { action_name: name, post, user } = entry;
  const { label, detail } = useSettingNames(entry);
  const { permalink } = useSiteInfo().site_seo;
  const subject = label !== user?.username && <bdi>{label}</bdi>;
  return (
    <>
      <b>{name}</b> {post ? <Link to={postPath(permalink, post)}>{subject}</Link> : subject}
      {user && (
        <Muted as="div">
          {t('admin.audit.concerns')} <UserLink user={user} />
        </Muted>
      )}
      {detail && <Detail dir="auto">{detail}</Detail>}
    </>
  );
}

export function AuditPage(): ReactNode {
  const t = useTranslate();
  const { query } = useAddress();
  const [area, span] = [choiceIn(query, 'area', AREAS), choiceIn(query, 'days', SPANS)];
  const input = {
    page: pageIn(query),
    page_size: LIST_PAGE_SIZE,
    area: area === 'all' ? undefined : area,
    in_days: span === 'any' ? undefined : Number(span),
    actor: filterIn(query, 'actor'),
    user: filterIn(query, 'user'),
  };
  usePage(t('admin.audit.title'));

  const columns: ListColumn<Logged>[] = [
    { title: t('admin.audit.what'), cell: (entry) => <ActionCell entry={entry} /> },
    {
      title: t('admin.audit.who'),
      cell: ({ actor }) => (actor ? <UserLink user={actor} /> : t('admin.audit.command_line')),
    },
    { title: t('admin.audit.when'), cell: (entry) => <Time at={entry.created_at} /> },
  ];

  return (
    <Stack>
      <h1>{t('admin.audit.title')}</h1>
      <Row>
        <Tabs
          label={t('admin.audit.area')}
          param="area"
          current={area}
          options={AREAS.map((value) => ({ value, label: t(`admin.audit.areas.${value}`) }))}
        />
        <Tabs
          label={t('admin.audit.when')}
          param="days"
          current={span}
          options={SPANS.map((value) => ({ value, label: t(`admin.audit.spans.${value}`) }))}
        />
      </Row>
      <Row>
        <FilterBox param="actor" label={t('admin.audit.by')} />
        <FilterBox param="user" label={t('admin.audit.about')} />
      </Row>
      <ListTable
        query={adminApi.useAuditLogQuery(input, FRESH)}
        columns={columns}
        idOf={({ id }) => id}
        empty={t('admin.audit.none')}
      />
    </Stack>
  );
}
