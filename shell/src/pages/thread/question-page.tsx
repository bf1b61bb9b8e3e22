import { keyOf, POST_STATUS, postId, type QuestionDetail, questionPath, subjectOf } from '@askloom/sdk/contract';
import { Badge, Muted, Row, Stack, useAddress, useSiteInfo, useTranslate, useUser } from '@askloom/sdk/ui';
import { type ReactNode, useEffect } from 'react';
import { styled } from 'styled-components';
import { type PageLoader, Moved } from '../../runtime/page-loader';
import { loadMemberParts } from '../../runtime/lazy-part';
import { usePage } from '../../runtime/use-page';
import { useParams } from '../../runtime/route';
import { Slot } from '../../plugins/slot';
import { ErrorPage } from '../../ui/error-page';
import { Loaded } from '../../ui/loaded';
import { Columns } from '../../shared/layout/columns';
import { Byline } from '../../shared/posts/byline';
import { FollowButton } from '../../shared/posts/follow-button';
import { PostBody } from '../../shared/posts/post-body';
import { StatusBadges } from '../../shared/posts/status-badges';
import { TagList } from '../../shared/posts/tag-list';
import { useCounted } from '../../ui/use-counted';
import { SpaceMark } from '../../shared/spaces/space-mark';
import { MentionScopeContext, scopeOf } from '../../shared/pickers/mention-scope';
import { spacesApi } from '../../shared/spaces/spaces-api';
import { AnswerArea } from './answer-area';
import { AnswerList } from './answer-list';
import { BookmarkButton } from './bookmark-button';
import { Contents } from './contents';
import { Edited, PostFooter } from './post-footer';
import { QuestionNotice } from './question-notice';
import { articleOf, qaPageOf } from './structured-data';
import { commentIdIn, openCommentsIn, threadAddress } from './thread-address';
import { threadApi } from '../../shared/posts/thread-api';
import { ThreadSidebar } from './thread-sidebar';
import { UnsentAnswer } from './unsent-answer';
import { VotedPart } from './voted-part';
import { useIsReadOnly } from './use-read-only';
import { FieldList, FieldMarks } from '../../plugins/lazy-parts';

export const loadThread: PageLoader = async (load, address, { site_seo: { permalink } }) => {
  const { endpoints } = threadApi;
  const { questionId, answers } = threadAddress(address);
  if (!questionId) return;
  const commentId = commentIdIn(address.query);
  const openComments = openCommentsIn(address.query);
  const [{ data: question }, comment] = await Promise.all([
    load(endpoints.question, { id: questionId }),
    commentId ? load(endpoints.linkedComment, { id: commentId }) : undefined,
    load(endpoints.answers, answers),
    openComments && load(endpoints.comments, openComments),
    load(endpoints.sidebar, { id: questionId }),
  ]);
  if (!question) return;

  // An address in another permalink form, or with an old title, leads to the present one. A comment's leads to its answer.
  const { answerId } = threadAddress(address, question.url_title);
  const answerKey = keyOf('answer', comment?.data?.object_id ?? answerId ?? '');
  const path = questionPath(permalink, question, answerKey ? postId(permalink, 'answer', answerKey) : undefined);
  const asked = ['/questions', questionId, address.params.second, address.params.third].filter(Boolean).join('/');
  if (asked !== decodeURIComponent(path))
    return new Moved(address.query.size > 0 ? `${path}?${address.query.toString()}` : path);

  const { space } = question;
  await Promise.all([
    answerId && load(endpoints.linkedAnswer, { id: answerId }),
    // For the forms, which name the readers.
    space?.is_restricted && load(spacesApi.endpoints.space, { slug: space.slug }),
  ]);
};

const Asked = styled(Stack)`
  margin-block-end: var(--space-2);
  padding-block-end: var(--space-3);
  border-block-end: 1px solid var(--border);
`;

function Thread({ question }: { question: QuestionDetail }): ReactNode {
  const t = useTranslate();
  const counted = useCounted();
  const isReadOnly = useIsReadOnly(question);
  const address = threadAddress({ params: useParams(), query: useAddress().query }, question.url_title);
  const info = useSiteInfo();
  const isMember = useUser() !== null;
  useEffect(() => void (isMember && loadMemberParts()), [isMember]);
  const { page } = address.answers;
  const { article } = question;
  const answers = threadApi.useAnswersQuery(address.answers).currentData?.list;
  usePage(question.title, {
    status: page > 1 && answers?.length === 0 ? 404 : 200,
    type: 'article',
    subject: ['question', question.id],
    description: question.description,
    canonicalPath: questionPath(info.site_seo.permalink, question) + (page > 1 ? `?page=${page}` : ''),
    structuredData: () => (article ? articleOf(info, question) : qaPageOf(info, question, answers ?? [])),
    unlisted: question.show === 2,
    restricted: question.space?.is_restricted,
  });

  return (
    <>
      <Asked as="article" data-part="question">
        <Stack $gap={2}>
          <h1 dir="auto">{question.title}</h1>
          <Row $gap={4}>
            {article && <Badge>{t('post.article')}</Badge>}
            <SpaceMark space={question.space} />
            <Byline user={question.user_info} did="asked" at={question.create_time} isArticle={question.is_article} />
            <Edited post={question} question={question} />
            <Muted>{counted('post.views', question.view_count)}</Muted>
            <StatusBadges post={question} />
            {isReadOnly && <Badge title={t('thread.read_only.message')}>{t('thread.read_only.badge')}</Badge>}
          </Row>
        </Stack>
        {question.operation && question.status !== POST_STATUS.normal && <QuestionNotice notice={question.operation} />}
        {article && <Contents headings={article.contents} />}
        <VotedPart>
          {question.fields && <FieldMarks post={question} />}
          <PostBody html={question.html} of={['question', question.id]} />
          {question.fields && <FieldList values={question.fields} />}
          <TagList tags={question.tags} />
          <Slot name="question" props={{ question, subject: subjectOf('question', question.id) }} />
          <PostFooter post={question} question={question}>
            <BookmarkButton question={question} />
            <FollowButton id={question.id} followed={question.is_followed} quiet />
          </PostFooter>
        </VotedPart>
      </Asked>
      {article ? (
        // It may have been a question when they began.
        <UnsentAnswer questionId={question.id} />
      ) : (
        <>
          <AnswerList question={question} address={address} />
          <AnswerArea question={question} />
        </>
      )}
    </>
  );
}

export function QuestionPage(): ReactNode {
  const { questionId } = threadAddress({ params: useParams(), query: useAddress().query });
  const query = threadApi.useQuestionQuery({ id: questionId ?? '' }, { skip: !questionId });
  if (!questionId) return <ErrorPage status={404} />;
  const scope = query.currentData && scopeOf(query.currentData.id, query.currentData.space);
  return (
    <MentionScopeContext value={scope}>
      <Columns
        sidebar={query.currentData && !query.error && <ThreadSidebar id={questionId} question={query.currentData} />}
      >
        <Loaded query={query}>{(question) => <Thread key={question.id} question={question} />}</Loaded>
      </Columns>
    </MentionScopeContext>
  );
}
