import { LIMITS, POST_STATUS, type QuestionDetail } from '@askloom/sdk/contract';
import { Avatar, Button, Link, Muted, Row, Stack, useNotices, useTranslate, useUser } from '@askloom/sdk/ui';
import { useState, type ReactNode } from 'react';
import { REFETCH } from '../../runtime/api';
import type { AppStore } from '../../runtime/store';
import { FormDialog } from '../../ui/form-dialog';
import { PeopleField } from '../../shared/pickers/people-field';
import { useDenialReason } from '../../shared/posts/use-denial-reason';
import { UserLink } from '../../shared/posts/user-link';
import { questionsApi } from '../../shared/questions/questions-api';
import { QuestionsBox, SidebarBox } from '../../shared/questions/sidebar';
import { threadApi } from '../../shared/posts/thread-api';

const LINKED = 5;

export function loadThreadSidebar(store: AppStore, id: string): Promise<unknown> {
  return Promise.all([
    store.dispatch(threadApi.endpoints.invited.initiate({ id }, REFETCH)),
    store.dispatch(threadApi.endpoints.related.initiate({ question_id: id }, REFETCH)),
    store.dispatch(questionsApi.endpoints.linkedQuestions.initiate({ question_id: id, page_size: LINKED }, REFETCH)),
  ]);
}

function Invitations({ id, question }: { id: string; question: QuestionDetail }): ReactNode {
  const t = useTranslate();
  const { toast } = useNotices();
  const { currentData: people = [] } = threadApi.useInvitedQuery({ id });
  const [invite] = threadApi.useInviteMutation();
  // The list as it was when the dialog opened. Others may change it meanwhile.
  const [base, setBase] = useState<typeof people>();
  const isOpen = question.status === POST_STATUS.normal;
  const offer = isOpen && question.extends_actions.find(({ action }) => action === 'invite_other_to_answer');
  const denialReason = useDenialReason('answer.invite_someone_to_answer');
  const isAsker = useUser()?.id === question.user_info.id && isOpen;
  if (people.length === 0 && !offer && !(isAsker && denialReason)) return null;

  const save = async ({ invite_user: names }: { invite_user: string[] }): Promise<void> => {
    await invite({
      id,
      invite_user: names.filter((name) => !base?.some(({ username }) => username === name)),
      remove_user_ids: base?.filter(({ username }) => !names.includes(username)).map((user) => user.id),
    }).unwrap();
    toast(t('thread.invite.saved'));
  };
  return (
    <SidebarBox title={t('thread.invite.heading')}>
      <Stack $gap={2}>
        {people.map((user) => (
          <Row key={user.id}>
            <Avatar user={user} size={20} />
            <UserLink user={user} />
          </Row>
        ))}
        {offer ? (
          <Button onClick={() => setBase(people)}>{offer.name}</Button>
        ) : (
          isAsker && <Muted>{denialReason}</Muted>
        )}
      </Stack>
      {base && offer && (
        <FormDialog
          title={offer.name}
          action={t('admin.save')}
          initial={{ invite_user: base.map((user) => user.username) }}
          onSubmit={save}
          onClose={() => setBase(undefined)}
        >
          <PeopleField
            name="invite_user"
            label={t('thread.invite.label')}
            help={t('thread.invite.help')}
            max={LIMITS.invitations.max}
          />
        </FormDialog>
      )}
    </SidebarBox>
  );
}

/** `id` is the question's as the address has it. What only a member sees comes last, so that nothing jumps. */
export function ThreadSidebar({ id, question }: { id: string; question: QuestionDetail }): ReactNode {
  const t = useTranslate();
  const { currentData: linked } = questionsApi.useLinkedQuestionsQuery({ question_id: id, page_size: LINKED });
  const { currentData: related } = threadApi.useRelatedQuery({ question_id: id });
  return (
    <>
      <QuestionsBox title={t('questions.linked.title')} questions={linked?.list}>
        <Link to={`/questions/linked/${question.id}`}>{t('questions.linked.all')}</Link>
      </QuestionsBox>
      <QuestionsBox title={t('questions.related')} questions={related?.list} />
      <Invitations id={id} question={question} />
    </>
  );
}
