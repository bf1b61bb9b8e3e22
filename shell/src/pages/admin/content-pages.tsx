import { questionPath, type Input, type Reply } from '@askloom/sdk/contract';
import { Badge, Link, Menu, Muted, Row, Stack, Tabs, useAddress, useNotices, useSiteInfo } from '@askloom/sdk/ui';
import { useTranslate } from '@askloom/sdk/ui';
import { Ellipsis } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { usePage } from '../../runtime/use-page';
import { FilterBox, filterIn } from '../../ui/filter-box';
import { choiceIn, pageIn } from '../../ui/query-values';
import { Time } from '../../ui/time';
import { StatusBadges } from '../../shared/posts/status-badges';
import { UserLink } from '../../shared/posts/user-link';
import { CloseDialog } from '../../shared/moderation/reason-dialogs';
import { SpaceMark } from '../../shared/spaces/space-mark';
import { adminApi, FRESH } from './admin-api';
import { LIST_PAGE_SIZE, ListTable, type ListColumn } from './list-table';

type Status = NonNullable<Input<'GET admin/question/page'>['status']>;
type Change = 'approve' | 'close' | 'reopen' | 'delete' | 'recover';
type ListedQuestion = Reply<'GET admin/question/page'>['list'][number];
type ListedAnswer = Reply<'GET admin/answer/page'>['list'][number];

const CHANGES: Record<Status, Change[]> = {
  normal: ['close', 'delete'],
  closed: ['reopen', 'delete'],
  pending: ['approve', 'delete'],
  deleted: ['recover'],
};

interface StatusMenuProps {
  type: 'question' | 'answer';
  id: string;
  title: string;
  status: Status;
}

function StatusMenu({ type, id, title, status }: StatusMenuProps): ReactNode {
  const t = useTranslate();
  const { ask, toast } = useNotices();
  const [closing, setClosing] = useState(false);
  const [setQuestion] = adminApi.useSetQuestionStatusMutation();
  const [setAnswer] = adminApi.useSetAnswerStatusMutation();

  const make = async (change: Change): Promise<void> => {
    if (change === 'close') return setClosing(true);
    const action = t(`admin.content.change.${change}`);
    if (
      change === 'delete' &&
      !(await ask({ title: action, message: t(`thread.confirm.${type}.delete`), action, destructive: true }))
    )
      return;
    const wanted = change === 'delete' ? 'deleted' : 'available';
    const { error } = await (type === 'question'
      ? setQuestion({ question_id: id, status: wanted })
      : setAnswer({ answer_id: id, status: wanted }));
    if (!error) toast(t('admin.saved'));
  };
  const items = CHANGES[status]
    .filter((change) => type === 'question' || change !== 'close')
    .map((change) => ({
      label: t(`admin.content.change.${change}`),
      destructive: change === 'delete',
      onSelect: () => void make(change),
    }));

  return (
    <>
      <Menu label={t('admin.users.actions', { name: title })} items={items}>
        <Ellipsis size={18} aria-hidden />
      </Menu>
      {closing && (
        <CloseDialog
          onSubmit={(reason) => setQuestion({ question_id: id, status: 'closed', ...reason }).unwrap()}
          onClose={() => setClosing(false)}
        />
      )}
    </>
  );
}

function useListing<Choice extends Status>(
  statuses: readonly [Choice, ...Choice[]],
): { status: Choice; page: number; page_size: number; query?: string } {
  const { query } = useAddress();
  return {
    status: choiceIn(query, 'status', statuses),
    page: pageIn(query),
    page_size: LIST_PAGE_SIZE,
    query: filterIn(query, 'query'),
  };
}

/** The columns that the two lists share. */
function usePostColumns(): ListColumn<ListedQuestion | ListedAnswer>[] {
  const t = useTranslate();
  return [
    { title: t('admin.content.score'), cell: (post) => post.vote_count, minor: true },
    { title: t('admin.content.author'), cell: (post) => <UserLink user={post.user_info} />, minor: true },
    { title: t('admin.content.created'), cell: (post) => <Time at={post.create_time} />, minor: true },
  ];
}

function ContentPage({
  name,
  statuses,
  status,
  children,
}: {
  name: 'questions' | 'answers';
  statuses: readonly Status[];
  status: Status;
  children: ReactNode;
}): ReactNode {
  const t = useTranslate();
  usePage(t(`admin.${name}.title`));
  return (
    <Stack>
      <h1>{t(`admin.${name}.title`)}</h1>
      <Row $spread>
        <FilterBox param="query" label={t(`admin.${name}.search`)} />
        <Tabs
          label={t('admin.users.columns.status')}
          param="status"
          current={status}
          options={statuses.map((value) => ({ value, label: t(`admin.content.status.${value}`) }))}
        />
      </Row>
      {children}
    </Stack>
  );
}

const QUESTION_STATUSES = ['normal', 'closed', 'pending', 'deleted'] as const;

export function QuestionsPage(): ReactNode {
  const t = useTranslate();
  const { permalink } = useSiteInfo().site_seo;
  const listing = useListing(QUESTION_STATUSES);
  const columns: ListColumn<ListedQuestion>[] = [
    {
      title: t('review.type.question'),
      cell: (question) => (
        <>
          <Link to={questionPath(permalink, question)} dir="auto">
            {question.title}
          </Link>{' '}
          <SpaceMark space={question.space} /> <StatusBadges post={{ ...question, status: 'normal' }} />
        </>
      ),
    },
    {
      title: t('admin.answers.title'),
      cell: ({ id, answer_count: count, is_article: isArticle }) =>
        isArticle ? t('post.article') : <Link to={`/admin/answers?query=question:${id}`}>{count}</Link>,
      minor: true,
    },
    ...usePostColumns(),
    {
      title: t('admin.users.columns.actions'),
      cell: ({ id, title }) => <StatusMenu type="question" id={id} title={title} status={listing.status} />,
    },
  ];
  return (
    <ContentPage name="questions" statuses={QUESTION_STATUSES} status={listing.status}>
      <ListTable
        query={adminApi.useAllQuestionsQuery(listing, FRESH)}
        columns={columns}
        idOf={({ id }) => id}
        empty={t('admin.questions.none')}
      />
    </ContentPage>
  );
}

const ANSWER_STATUSES = ['normal', 'pending', 'deleted'] as const;

export function AnswersPage(): ReactNode {
  const t = useTranslate();
  const { permalink } = useSiteInfo().site_seo;
  const listing = useListing(ANSWER_STATUSES);
  const columns: ListColumn<ListedAnswer>[] = [
    {
      title: t('review.type.answer'),
      cell: (answer) => (
        <>
          <Link to={questionPath(permalink, { ...answer, id: answer.question_id }, answer.id)} dir="auto">
            {answer.question_info.title}
          </Link>{' '}
          <SpaceMark space={answer.space} />{' '}
          {answer.accepted === 2 && <Badge $tone="success">{t('thread.accepted')}</Badge>}
          <Muted as="p" dir="auto">
            {answer.description}
          </Muted>
        </>
      ),
    },
    ...usePostColumns(),
    {
      title: t('admin.users.columns.actions'),
      cell: ({ id, question_info: { title } }) => (
        <StatusMenu type="answer" id={id} title={title} status={listing.status} />
      ),
    },
  ];
  return (
    <ContentPage name="answers" statuses={ANSWER_STATUSES} status={listing.status}>
      <ListTable
        query={adminApi.useAllAnswersQuery(listing, FRESH)}
        columns={columns}
        idOf={({ id }) => id}
        empty={t('admin.answers.none')}
      />
    </ContentPage>
  );
}
