import { questionPath } from '@askloom/sdk/contract';
import { Card, Link, Muted, Stack, useSiteInfo, useTranslate, useUser } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { AFRESH } from '../../api/api';
import type { AppStore } from '../../app/store';
import { TagList } from '../posts/tag-list';
import { questionsApi } from './questions-api';

const HOT = { page: 1, page_size: 6, order: 'hot', in_days: 7 } as const;

export function loadSidebar(store: AppStore): Promise<unknown> {
  return store.dispatch(questionsApi.endpoints.hotQuestions.initiate(HOT, AFRESH));
}

const Box = styled(Card)`
  font-size: 0.875rem;

  h2 {
    margin-block-end: var(--space-3);
    font-size: var(--text-ui);
  }
`;

export function SidebarBox({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Box as="section">
      <h2>{title}</h2>
      {children}
    </Box>
  );
}

function HotQuestions(): ReactNode {
  const t = useTranslate();
  const { permalink } = useSiteInfo().site_seo;
  const { data } = questionsApi.useHotQuestionsQuery(HOT);
  if (!data?.list.length) return null;
  return (
    <SidebarBox title={t('questions.hot')}>
      <Stack $gap={3}>
        {data.list.map((question) => (
          <div key={question.id} dir="auto">
            <Link to={questionPath(permalink, question)}>{question.title}</Link>
            <Muted as="p">{t('post.answers', { count: question.answer_count, shown: question.answer_count })}</Muted>
          </div>
        ))}
      </Stack>
    </SidebarBox>
  );
}

function FollowedTags(): ReactNode {
  const t = useTranslate();
  const { data: tags } = questionsApi.useFollowedTagsQuery(undefined, { skip: !useUser() });
  if (!tags?.length) return null;
  return (
    <SidebarBox title={t('tags.followed')}>
      <TagList tags={tags} />
    </SidebarBox>
  );
}

/** The member's part comes last, since it arrives after the page and would push the rest down. */
export function Sidebar(): ReactNode {
  return (
    <>
      <HotQuestions />
      <FollowedTags />
    </>
  );
}
