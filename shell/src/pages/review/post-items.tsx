import { DUPLICATE_REASON, POST_STATUS, postPath, type CallName, type Input } from '@askloom/sdk/contract';
import type { PostUnderReview, Reply } from '@askloom/sdk/contract';
import { Alert, Badge, Link, Row, Stack, useSiteInfo, useTranslate, useUser } from '@askloom/sdk/ui';
import { useState, type ReactNode } from 'react';
import { isStaff } from '../../runtime/guards';
import { RevisionDiff } from '../../shared/revisions/revision-diff';
import { Byline } from '../../shared/posts/byline';
import { PostBody } from '../../shared/posts/post-body';
import { subjectPath } from '../../shared/posts/post-paths';
import { StatusBadges } from '../../shared/posts/status-badges';
import { TagList } from '../../shared/posts/tag-list';
import { CloseDialog } from '../../shared/moderation/reason-dialogs';
import { threadApi } from '../../shared/posts/thread-api';
import { SpaceMark } from '../../shared/spaces/space-mark';
import { FlagNotice } from './flag-notice';
import { RewriteDialog, type Rewrite } from './rewrite-dialog';
import { useConfirm, useDecide, useRemoveSpammer, type Outcome } from '../../shared/moderation/use-decide';
import { Verdicts, type Verdict } from './verdicts';

type ItemOf<Name extends CallName> = Reply<Name> extends { list: (infer Item)[] } ? { item: Item } : never;

function Heading({ type, to, title }: { type: string; to: string; title: string }): ReactNode {
  return (
    <h2>
      <Badge>{useTranslate()(`review.type.${type}`)}</Badge>{' '}
      <Link to={to} dir="auto">
        {title}
      </Link>
    </h2>
  );
}

const DID = { question: 'asked', answer: 'answered', comment: 'commented' } as const;

function PostCard({ post }: { post: PostUnderReview }): ReactNode {
  const { permalink } = useSiteInfo().site_seo;
  return (
    <Stack as="article" $gap={3}>
      <Heading
        type={post.is_article ? 'article' : post.object_type}
        to={postPath(permalink, post)}
        title={post.title}
      />
      <Row>
        <Byline
          user={post.author_user_info}
          did={DID[post.object_type]}
          at={post.created_at}
          isArticle={post.is_article}
        />
        <SpaceMark space={post.space} />
        <StatusBadges post={{ status: post.object_status, show: post.object_show_status }} />
      </Row>
      <PostBody html={post.parsed_text} of={[post.object_type, post.object_id]} />
      {post.object_type === 'question' && <TagList tags={post.tags} />}
    </Stack>
  );
}

function useSpammerVerdict({
  author_is_staff: isStaffMember,
  author_user_info: author,
}: PostUnderReview): Verdict | false {
  const remove = useRemoveSpammer();
  // It reaches beyond one space, so a space's moderators do not have it.
  const mayRemove = isStaff(useUser());
  return mayRemove && !isStaffMember && author.status !== 'deleted' && { name: 'spammer', run: () => remove(author) };
}

export function QueuedPost({ item }: ItemOf<'GET review/pending/post/page'>): ReactNode {
  const t = useTranslate();
  const decide = useDecide();
  const [editing, setEditing] = useState(false);
  const { review_id: reviewId, object_id: id } = item;
  const base = { base_version: item.version };

  const save = ({ title, content, tags }: Rewrite): Promise<void> => {
    if (item.object_type === 'comment')
      return decide('edited', 'PUT comment', { comment_id: id, original_text: content });
    return item.object_type === 'question'
      ? decide('edited', 'PUT question', { id, title, content, tags, ...base })
      : decide('edited', 'PUT answer', { id, content, ...base });
  };

  return (
    <>
      <Alert>
        <b>{t('review.held_by', { plugin: item.submitter_display_name })}</b> <bdi>{item.reason}</bdi>
      </Alert>
      <PostCard post={item} />
      <Verdicts
        offered={[
          {
            name: 'approve',
            run: () =>
              decide('approved', 'PUT review/pending/post', { review_id: reviewId, status: 'approve', ...base }),
          },
          {
            name: 'reject',
            run: () => decide('rejected', 'PUT review/pending/post', { review_id: reviewId, status: 'reject' }),
          },
          { name: 'edit', run: () => setEditing(true) },
          useSpammerVerdict(item),
        ]}
      />
      {editing && <RewriteDialog post={item} onSubmit={save} onClose={() => setEditing(false)} />}
    </>
  );
}

export function FlaggedPost({ item }: ItemOf<'GET report/unreviewed/post'>): ReactNode {
  const decide = useDecide();
  const confirm = useConfirm();
  const [dialog, setDialog] = useState<'edit' | 'close'>();
  const isQuestion = item.object_type === 'question';
  // With its reasons at hand, the close dialog opens with the focus on them.
  threadApi.useReasonsQuery({ object_type: 'question', action: 'close' }, { skip: !isQuestion });
  const onClose = (): void => setDialog(undefined);
  const settle = (outcome: Outcome, ruling: Omit<Input<'PUT report/review'>, 'flag_id'>): Promise<void> =>
    decide(outcome, 'PUT report/review', { flag_id: item.flag_id, ...ruling });

  return (
    <>
      <FlagNotice flag={item} at={item.submit_at} />
      <PostCard post={item} />
      <Verdicts
        offered={[
          { name: 'dismiss', run: () => settle('dismissed', { operation_type: 'ignore_report' }) },
          { name: 'edit', run: () => setDialog('edit') },
          isQuestion &&
            !item.is_article &&
            item.object_status === POST_STATUS.normal && { name: 'close', run: () => setDialog('close') },
          item.object_show_status === 1 && {
            name: 'unlist',
            run: () => settle('unlisted', { operation_type: 'unlist_post' }),
          },
          {
            name: 'delete',
            run: async () => (await confirm('delete')) && settle('deleted', { operation_type: 'delete_post' }),
          },
          useSpammerVerdict(item),
        ]}
      />
      {dialog === 'edit' && (
        <RewriteDialog
          post={item}
          onSubmit={(rewrite) =>
            settle('edited', { operation_type: 'edit_post', base_version: item.version, ...rewrite })
          }
          onClose={onClose}
        />
      )}
      {dialog === 'close' && (
        <CloseDialog
          duplicateOf={item.reason.reason_type === DUPLICATE_REASON ? item.reason_content : undefined}
          onSubmit={(closing) => settle('closed', { operation_type: 'close_post', ...closing })}
          onClose={onClose}
        />
      )}
    </>
  );
}

export function SuggestedEdit({
  item: { info, unreviewed_info: revision, before, after },
}: ItemOf<'GET revisions/unreviewed'>): ReactNode {
  const decide = useDecide();
  const { permalink } = useSiteInfo().site_seo;
  const { id } = revision;
  return (
    <>
      {revision.held_for && (
        <Alert>
          <bdi>{revision.held_for}</bdi>
        </Alert>
      )}
      <Heading type={info.object_type} to={subjectPath(permalink, info)} title={info.title} />
      <Row>
        <Byline user={revision.user_info} did="suggested" at={revision.create_at} />
        <SpaceMark space={info.space} />
      </Row>
      {revision.reason && <p dir="auto">{revision.reason}</p>}
      <RevisionDiff before={before} after={after} />
      <Verdicts
        offered={[
          { name: 'approve', run: () => decide('approved', 'PUT revisions/audit', { id, operation: 'approve' }) },
          { name: 'reject', run: () => decide('rejected', 'PUT revisions/audit', { id, operation: 'reject' }) },
        ]}
      />
    </>
  );
}
