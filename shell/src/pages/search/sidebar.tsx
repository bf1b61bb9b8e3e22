import { Muted, Stack, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { pluginPart } from '../../plugins/lazy-parts';
import { useHasFields } from '../../plugins/slot';
import { SidebarBox } from '../../shared/questions/sidebar-box';
import { searchApi } from './search-api';

const OPERATORS = {
  tag: '[tag]',
  space: 'space:slug',
  phrase: '"a phrase"',
  without: '-word',
  without_tag: '-[tag]',
  created: 'created:2024-03',
  updated: 'updated:7d..',
  answered: 'answered:yes',
  user: 'user:me',
  score: 'score:3',
  answers: 'answers:0',
  views: 'views:100',
  unsolved: 'hasaccepted:no',
  question: 'is:question',
  article: 'is:article',
  answer: 'is:answer',
  accepted: 'isaccepted:yes',
  inside: 'inquestion:ID',
};

const FieldOperators = pluginPart((parts) => parts.FieldOperators);

export function Credit(): ReactNode {
  const t = useTranslate();
  const { data: provider } = searchApi.useProviderQuery();
  if (!provider?.name) return null;
  const text = t('search.credit', { name: provider.name });
  return <Muted>{provider.link ? <a href={provider.link}>{text}</a> : text}</Muted>;
}

export function Operators(): ReactNode {
  const t = useTranslate();
  const info = useSiteInfo();
  const isOfUse: Record<string, boolean> = { space: info.has_spaces, article: info.has_articles };
  const operators = Object.entries(OPERATORS).filter(([name]) => isOfUse[name] ?? true);
  return (
    <SidebarBox title={t('search.operators.heading')}>
      <Stack $gap={2}>
        {operators.map(([name, example]) => (
          <p key={name}>
            <code>{example}</code> <Muted>{t(`search.operators.${name}`)}</Muted>
          </p>
        ))}
        {useHasFields() && <FieldOperators />}
      </Stack>
    </SidebarBox>
  );
}
