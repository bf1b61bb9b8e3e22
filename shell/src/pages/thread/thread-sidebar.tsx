import { type GroupBrief, POST_STATUS, type QuestionDetail, type UserBrief } from '@askloom/sdk/contract';
import { Button, Link, Muted, Stack, useTranslate, useUser } from '@askloom/sdk/ui';
import { useState, type ReactNode } from 'react';
import { useDenialReason } from '../../shared/posts/use-denial-reason';
import { QuestionsBox } from '../../shared/questions/sidebar';
import { SidebarBox } from '../../shared/questions/sidebar-box';
import { threadApi } from '../../shared/posts/thread-api';
import { Contents } from './contents';
import { EditorsBox } from './editors-box';
import { InviteDialog } from './lazy-forms';
import { NamedPeople } from './named-people';

interface InvitationsProps {
  question: QuestionDetail;
  people: UserBrief[];
  groups: GroupBrief[];
}

function Invitations({ question, people, groups }: InvitationsProps): ReactNode {
  const t = useTranslate();
  const [isInviting, setIsInviting] = useState(false);
  const isOpen = question.status === POST_STATUS.normal;
  const offer = isOpen && question.extends_actions.find(({ action }) => action === 'invite_other_to_answer');
  const denialReason = useDenialReason('answer.invite_someone_to_answer');
  const isAsker = useUser()?.id === question.user_info.id && isOpen;
  if (people.length + groups.length === 0 && !offer && !(isAsker && denialReason)) return null;

  return (
    <SidebarBox title={t('thread.invite.heading')}>
      <Stack $gap={2}>
        <NamedPeople people={people} groups={groups} />
        {offer ? (
          <Button onClick={() => setIsInviting(true)}>{offer.name}</Button>
        ) : (
          isAsker && <Muted>{denialReason}</Muted>
        )}
      </Stack>
      {isInviting && offer && (
        <InviteDialog
          questionId={question.id}
          title={offer.name}
          invited={people}
          invitedGroups={groups}
          onClose={() => setIsInviting(false)}
        />
      )}
    </SidebarBox>
  );
}

/** `id` is the question's as the address has it. */
export function ThreadSidebar({ id, question }: { id: string; question: QuestionDetail }): ReactNode {
  const t = useTranslate();
  const { currentData: sidebar } = threadApi.useSidebarQuery({ id });
  const { article } = question;
  return (
    <>
      {article && <Contents headings={article.contents} inSidebar />}
      <QuestionsBox title={t('thread.linked.title')} questions={sidebar?.linked}>
        <Link to={`/questions/linked/${question.id}`}>{t('thread.linked.all')}</Link>
      </QuestionsBox>
      <QuestionsBox title={t('thread.related')} questions={sidebar?.related} />
      {article ? (
        <EditorsBox id={question.id} article={article} />
      ) : (
        <Invitations question={question} people={sidebar?.invited ?? []} groups={sidebar?.invited_groups ?? []} />
      )}
    </>
  );
}
