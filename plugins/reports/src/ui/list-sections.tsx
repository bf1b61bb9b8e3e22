import { Link, Muted, Stack, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import type { Contributor, QueryCount, ReadPost, Report } from '../report';
import { useFormats } from './formats';
import { type Column, Section } from './section';

const COUNTS = ['score', 'answers', 'accepted', 'questions', 'articles'] as const;

/** A text that leads somewhere, which the CSV has in two columns. */
function useLinkColumns<Item extends { url: string }>(label: string, textOf: (item: Item) => string): Column<Item>[] {
  const t = useTranslate();
  const { site_url: siteUrl } = useSiteInfo().general;
  const show = (item: Item): ReactNode => (
    <Link dir="auto" to={item.url.replace(siteUrl, '')}>
      {textOf(item)}
    </Link>
  );
  return [
    { label, value: textOf, show },
    { label: t('column.address'), value: ({ url }) => url, only: 'csv' },
  ];
}

export function Contributors({ items }: { items: Contributor[] }): ReactNode {
  const t = useTranslate();
  const counts = COUNTS.filter((name) => name !== 'articles' || items.some(({ articles }) => articles > 0));
  const columns: Column<Contributor>[] = [
    ...useLinkColumns<Contributor>(t('column.member'), ({ name }) => name),
    ...counts.map((name) => ({ label: t(`column.${name}`), value: (one: Contributor) => one[name] })),
  ];
  const texts = { title: t('contributors.title'), help: t('contributors.help') };
  return <Section name="contributors" {...texts} columns={columns} items={items} />;
}

export function MostRead({ items }: { items: ReadPost[] }): ReactNode {
  const t = useTranslate();
  const columns: Column<ReadPost>[] = [
    ...useLinkColumns<ReadPost>(t('column.title'), ({ title }) => title),
    { label: t('column.views'), value: ({ views }) => views },
  ];
  const texts = { title: t('most_read.title'), help: t('most_read.help') };
  return <Section name="most-read" {...texts} columns={columns} items={items} />;
}

export function Searches({ report: { searches, space, tag } }: { report: Report }): ReactNode {
  const t = useTranslate();
  const { number, day } = useFormats();
  const { has_spaces: hasSpaces } = useSiteInfo();
  const { total, keptDays, mostKept, since, isWhole } = searches;
  if (keptDays === 0) return <Muted as="p">{t('searches.off')}</Muted>;

  // No query links to its search, since following that would be counted as one more.
  const columns: Column<QueryCount>[] = [
    { label: t('column.query'), value: ({ query }) => query },
    { label: t('column.searches'), value: ({ count }) => count },
  ];
  const lists = { nothing: searches.foundNothing, unopened: searches.notFollowed };
  const notes = [
    t('searches.kept', { count: keptDays, most: number(mostKept) }),
    since && t('searches.since', { day: day(since) }),
    (space ?? tag) && t('searches.filtered'),
    hasSpaces && !isWhole && t('searches.partial'),
  ];
  return (
    <Stack $gap={6}>
      {Object.entries(lists).map(([name, list]) => (
        <Section
          key={name}
          name={`searches-${name}`}
          title={t(`searches.${name}.title`)}
          help={t(`searches.${name}.help`, { part: number(list.total), total: number(total) })}
          columns={columns}
          items={list.queries}
        />
      ))}
      <Muted as="p">{notes.filter(Boolean).join(' ')}</Muted>
    </Stack>
  );
}
