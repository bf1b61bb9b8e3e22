import type { Reply, UserProfile } from '@askloom/sdk/contract';
import { Alert, Avatar, Badge, Muted, Row, Stack, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { Time } from '../../ui/time';
import { PostBody } from '../../shared/posts/post-body';
import { useCounted } from '../../ui/use-counted';
import { UserLink } from '../../shared/posts/user-link';
import { FlagNotice } from './flag-notice';
import { useConfirm, useDecide, useRemoveSpammer } from '../../shared/moderation/use-decide';
import { Verdicts } from './verdicts';

function ProfileCard({ user, children }: { user: UserProfile; children?: ReactNode }): ReactNode {
  const t = useTranslate();
  const counted = useCounted();
  return (
    <Stack as="article" $gap={3}>
      <Row $gap={3}>
        <Avatar user={user} size={56} />
        <Stack $gap={1}>
          <h2>
            <UserLink user={user} />{' '}
            <Muted>
              <bdi>@{user.username}</bdi>
            </Muted>
          </h2>
          <Row $gap={3}>
            <Muted>{counted('people.reputation', user.rank)}</Muted>
            <Muted>{counted('post.answers', user.answer_count)}</Muted>
            <Muted>{counted('questions.count', user.question_count)}</Muted>
            <Muted>
              {t('profile.joined')} <Time at={user.created_at} />
            </Muted>
          </Row>
        </Stack>
      </Row>
      {children}
      {[user.location, user.website].map(
        (text, index) =>
          text && (
            <p key={index} dir="auto">
              {text}
            </p>
          ),
      )}
      {user.bio_html && <PostBody html={user.bio_html} />}
    </Stack>
  );
}

export function FlaggedUser({ item }: { item: Reply<'GET report/unreviewed/user'>['list'][number] }): ReactNode {
  const { user_info: user, flag_id: flagId } = item;
  const decide = useDecide();
  const confirm = useConfirm();
  const remove = useRemoveSpammer();
  const suspend = async (): Promise<void> => {
    if (await confirm('suspend', user.display_name))
      await decide('suspended', 'PUT report/review/user', { flag_id: flagId, operation_type: 'suspend_user' });
  };

  return (
    <>
      <FlagNotice flag={item} at={item.submit_at} />
      <ProfileCard user={user} />
      <Verdicts
        offered={[
          {
            name: 'dismiss',
            run: () =>
              decide('dismissed', 'PUT report/review/user', { flag_id: flagId, operation_type: 'ignore_report' }),
          },
          !item.is_staff && user.status !== 'suspended' && { name: 'suspend', run: suspend },
          !item.is_staff && { name: 'spammer', run: () => remove(user) },
        ]}
      />
    </>
  );
}

export function QueuedUser({ item }: { item: Reply<'GET review/pending/user/page'>['list'][number] }): ReactNode {
  const { user_info: user, review_id: reviewId } = item;
  const t = useTranslate();
  const decide = useDecide();
  const confirm = useConfirm();
  const reject = async (): Promise<void> => {
    if (await confirm('turn_away', user.display_name))
      await decide('rejected', 'PUT review/pending/user', { review_id: reviewId, status: 'reject' });
  };

  return (
    <>
      {item.held_for && (
        <Alert>
          <bdi>{item.held_for}</bdi>
        </Alert>
      )}
      <ProfileCard user={user}>
        <Row>
          {item.e_mail}
          <Badge $tone={item.mail_verified ? 'success' : 'warning'}>
            {t(item.mail_verified ? 'review.address_confirmed' : 'review.address_unconfirmed')}
          </Badge>
        </Row>
      </ProfileCard>
      <Verdicts
        offered={[
          {
            name: 'approve',
            run: () => decide('approved', 'PUT review/pending/user', { review_id: reviewId, status: 'approve' }),
          },
          { name: 'reject', run: reject },
        ]}
      />
    </>
  );
}
