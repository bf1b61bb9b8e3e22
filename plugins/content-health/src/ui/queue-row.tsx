import { Badge, formatCount, formatDate, Link, Muted, Row, Stack, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import type { QueueItem } from '../queue-item';
import { Actions } from './actions';

const Item = styled(Stack)`
  padding-block: var(--space-4);
  border-block-end: 1px solid var(--border);
  overflow-wrap: anywhere;

  > h2 {
    font-size: 1.0625rem;
  }
  > h2 a:not(:hover) {
    color: var(--text);
  }
  > p {
    font-size: 0.875rem;
  }
`;

const Excerpt = styled.p`
  overflow: hidden;
  color: var(--text-muted);
  text-overflow: ellipsis;
  white-space: nowrap;
`;

function Reasons({ item: { state, lapse, reports, hasOwnerLeft } }: { item: QueueItem }): ReactNode {
  const t = useTranslate();
  if (state === 'obsolete') return <Badge $tone="warning">{t('fields.obsolete')}</Badge>;
  return (
    <>
      {state === 'verified' && <Badge $tone="success">{t('fields.verified')}</Badge>}
      {lapse && <Badge $tone="warning">{t(`why.${lapse}`)}</Badge>}
      {reports.length > 0 && <Badge $tone="warning">{t('why.reported', { count: reports.length })}</Badge>}
      {hasOwnerLeft && <Badge $tone="warning">{t('why.left')}</Badge>}
    </>
  );
}

export function QueueRow({ item }: { item: QueueItem }): ReactNode {
  const t = useTranslate();
  const { lang } = document.documentElement;
  const timeZone = useSiteInfo().interface.time_zone;
  const { post, views, owner, verifier, verifiedAt, reports, obsolete } = item;
  const date = formatDate(verifiedAt / 1000, lang, timeZone);
  const facts = [
    t(post.type === 'answer' ? 'page.answer' : 'page.article', { name: post.author }),
    post.space.isRestricted && t('page.restricted', { name: post.space.name }),
    t('page.views', { count: views, shown: formatCount(views, lang) }),
    owner ? t('page.owner', { name: owner }) : t('page.no_owner'),
    verifiedAt > 0 && t('page.verified', { date, name: verifier ?? t('page.former') }),
  ];

  return (
    <Item as="article" $gap={2}>
      <h2 dir="auto">
        <Link to={`/questions/${[...new Set([post.questionId, post.id])].join('/')}`}>{post.title}</Link>
      </h2>
      <Excerpt dir="auto">{post.excerpt}</Excerpt>
      <Row>
        <Reasons item={item} />
        <Muted>{facts.filter(Boolean).join(' · ')}</Muted>
      </Row>
      {obsolete && <p dir="auto">{obsolete}</p>}
      {reports.map(({ name, note }, at) => (
        <p key={at} hidden={!note}>
          <q dir="auto">{note}</q> <Muted>{name ?? t('page.former')}</Muted>
        </p>
      ))}
      <Actions item={item} />
    </Item>
  );
}
