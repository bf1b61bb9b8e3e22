import { type QuestionBrief, questionPath } from '@askloom/sdk/contract';
import { Link, Muted, Stack, useSiteInfo, useTranslate, useUser } from '@askloom/sdk/ui';
import { type ReactNode, Suspense } from 'react';
import { memberPart } from '../../runtime/lazy-part';
import type { Load } from '../../runtime/page-loader';
import { useAnswerCount } from '../posts/use-answer-count';
import { SpaceMark } from '../spaces/space-mark';
import { questionsApi } from './questions-api';
import { SidebarBox } from './sidebar-box';

const HOT = { page: 1, page_size: 6, order: 'hot', in_days: 7 } as const;

export function loadSidebar(load: Load): Promise<unknown> {
  return load(questionsApi.endpoints.hotQuestions, HOT);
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
  const answersOf = useAnswerCount();
  const { permalink } = useSiteInfo().site_seo;
  if (!questions?.length) return null;
  return (
    <SidebarBox title={title}>
      <Stack $gap={3}>
        {questions.map((question) => (
          <div key={question.id} dir="auto">
            <Link to={questionPath(permalink, question)}>{question.title}</Link>
            <Muted as="p">
              <bdi>{answersOf(question)}</bdi> <SpaceMark space={question.space} />
            </Muted>
          </div>
        ))}
        {children}
      </Stack>
    </SidebarBox>
  );
}

const FollowedTags = memberPart(
  async () => (await import(/* webpackChunkName: "member" */ './followed-tags')).FollowedTags,
);

export function Sidebar(): ReactNode {
  const t = useTranslate();
  const { data: hot } = questionsApi.useHotQuestionsQuery(HOT);
  return (
    <>
      <QuestionsBox title={t('questions.hot')} questions={hot?.list} />
      {useUser()?.status === 'normal' && (
        <Suspense>
          <FollowedTags />
        </Suspense>
      )}
    </>
  );
}
