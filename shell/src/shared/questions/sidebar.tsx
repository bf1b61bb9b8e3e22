import { type QuestionBrief, questionPath } from '@askloom/sdk/contract';
import { Button, Card, Link, Muted, Stack, useSiteInfo, useTranslate, useUser } from '@askloom/sdk/ui';
import { type ReactNode, Suspense, useState } from 'react';
import { styled } from 'styled-components';
import { withEnglish } from '../../runtime/english';
import { lazyPart } from '../../runtime/lazy-part';
import type { Load } from '../../runtime/page-loader';
import { TagList } from '../posts/tag-list';
import { useCounted } from '../../ui/use-counted';
import { questionsApi } from './questions-api';

const HOT = { page: 1, page_size: 6, order: 'hot', in_days: 7 } as const;

export function loadSidebar(load: Load): Promise<unknown> {
  return load(questionsApi.endpoints.hotQuestions, HOT);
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

/** Shows nothing without questions. `children` go under them. */
export function QuestionsBox({
  title,
  questions,
  children,
}: {
  title: string;
  questions?: QuestionBrief[];
  children?: ReactNode;
}): ReactNode {
  const counted = useCounted();
  const { permalink } = useSiteInfo().site_seo;
  if (!questions?.length) return null;
  return (
    <SidebarBox title={title}>
      <Stack $gap={3}>
        {questions.map((question) => (
          <div key={question.id} dir="auto">
            <Link to={questionPath(permalink, question)}>{question.title}</Link>
            <Muted as="p">
              <bdi>{counted('post.answers', question.answer_count)}</bdi>
            </Muted>
          </div>
        ))}
        {children}
      </Stack>
    </SidebarBox>
  );
}

const FollowedTagsDialog = lazyPart(
  async () => (await withEnglish(import('./followed-tags-dialog'))).FollowedTagsDialog,
);

function FollowedTags(): ReactNode {
  const t = useTranslate();
  const skip = useUser()?.status !== 'normal';
  const { data: tags } = questionsApi.useFollowedTagsQuery(undefined, { skip });
  const [editing, setEditing] = useState(false);
  if (skip || !tags) return null;
  return (
    <SidebarBox title={t('tags.followed')}>
      <Stack $gap={3}>
        {tags.length > 0 ? <TagList tags={tags} /> : <Muted>{t('tags.followed_help')}</Muted>}
        <Button onClick={() => setEditing(true)}>{t('tags.choose')}</Button>
      </Stack>
      <Suspense>{editing && <FollowedTagsDialog tags={tags} onClose={() => setEditing(false)} />}</Suspense>
    </SidebarBox>
  );
}

export function Sidebar(): ReactNode {
  const t = useTranslate();
  const { data: hot } = questionsApi.useHotQuestionsQuery(HOT);
  return (
    <>
      <QuestionsBox title={t('questions.hot')} questions={hot?.list} />
      <FollowedTags />
    </>
  );
}
