import { questionPath, type Reply, type TimelineEvent } from '@askloom/sdk/contract';
import { Badge, Button, isFailure, Link, Muted, Row, Stack } from '@askloom/sdk/ui';
import { useNotices, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import { ChevronDown, ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { Loaded } from '../../ui/loaded';
import { Time } from '../../ui/time';
import { PostBody } from '../../shared/posts/post-body';
import { commentPath } from '../../shared/posts/post-paths';
import { UserLink } from '../../shared/posts/user-link';
import { historyApi } from './history-api';
import { useAnnounceRemoval } from './use-announce-removal';
import { RevisionDiff } from '../../shared/revisions/revision-diff';

export type TimelineSubject = Reply<'GET activity/timeline'>['object_info'];

const Item = styled(Stack)`
  padding-block: var(--space-3);
  border-block-end: 1px solid var(--border);

  :where([data-post-body]) {
    color: var(--text-muted);
    font-size: 0.875rem;
  }
  > :first-child > button {
    min-block-size: 28px;
    margin-inline-start: auto;
  }
`;

interface RevisionProps {
  event: TimelineEvent;
  subject: TimelineSubject;
  /** The revision before its own, or "0". */
  previousId: string;
  isLatest: boolean;
}

function Revision({ event, subject, previousId, isLatest }: RevisionProps): ReactNode {
  const t = useTranslate();
  const { ask, toast } = useNotices();
  const [rollBack, { isLoading }] = historyApi.useRollBackMutation();
  const [redact, redacting] = historyApi.useRedactRevisionMutation();
  const announce = useAnnounceRemoval();
  const query = historyApi.useComparisonQuery({ new_revision_id: event.revision_id, old_revision_id: previousId });

  const restore = async (): Promise<void> => {
    if (
      !(await ask({
        title: t('history.restore'),
        message: t('history.restore_message'),
        action: t('history.restore_action'),
      }))
    )
      return;
    const { error } = await rollBack({ revision_id: event.revision_id, base_version: subject.version });
    if (isFailure(error)) toast(error.msg, 'danger');
    else toast(t('history.restored'));
  };
  const confirmRedaction = async (): Promise<void> => {
    const action = t('history.redact.revision');
    if (!(await ask({ title: action, message: t('history.redact.revision_message'), action, destructive: true })))
      return;
    const { data } = await redact({ revision_id: event.revision_id });
    if (data) announce(t('history.redact.done'), data);
  };
  return (
    <>
      <Loaded query={query} part>
        {({ old_revision: before, new_revision: after }) => after && <RevisionDiff before={before} after={after} />}
      </Loaded>
      {!isLatest && (subject.can_rollback || subject.can_redact) && (
        <Row>
          {subject.can_rollback && (
            <Button busy={isLoading} onClick={() => void restore()}>
              {t('history.restore')}
            </Button>
          )}
          {subject.can_redact && (
            <Button busy={redacting.isLoading} onClick={() => void confirmRedaction()}>
              {t('history.redact.revision')}
            </Button>
          )}
        </Row>
      )}
    </>
  );
}

/** Where an event's own answer or comment is, if it has one. */
function usePlaceOf(event: TimelineEvent, subject: TimelineSubject): string | undefined {
  const { permalink } = useSiteInfo().site_seo;
  const question = { id: subject.question_id, url_title: subject.url_title };
  if (event.object_type === 'comment')
    return commentPath(questionPath(permalink, question, subject.answer_id), event.object_id);
  return event.object_type === subject.object_type ? undefined : questionPath(permalink, question, event.object_id);
}

export function EventView(props: RevisionProps): ReactNode {
  const { event, subject } = props;
  const t = useTranslate();
  const [open, setOpen] = useState(false);
  const place = usePlaceOf(event, subject);
  const done = subject.is_article && event.activity_type === 'asked' ? 'published' : event.activity_type;
  const kind = event.is_move ? 'moved' : done;
  const label = t(`history.event.${kind}`);
  const Chevron = open ? ChevronDown : ChevronRight;

  return (
    <Item as="li" $gap={2} data-event={kind}>
      <Row>
        <b>{place ? <Link to={place}>{label}</Link> : label}</b>
        {event.user_info.id !== '' && <UserLink user={event.user_info} />}
        <Muted>
          <Time at={event.created_at} />
        </Muted>
        {event.cancelled && (
          <Badge>
            {t('history.event.cancelled')} <Time at={event.cancelled_at} />
          </Badge>
        )}
        {event.revision_id !== '0' && (
          <Button variant="plain" aria-expanded={open} onClick={() => setOpen(!open)}>
            <Chevron size={16} aria-hidden data-mirrored />
            {t(props.previousId === '0' ? 'history.show_first' : 'history.show_changes')}
          </Button>
        )}
      </Row>
      {event.comment && <PostBody html={event.comment} />}
      {open && <Revision {...props} />}
    </Item>
  );
}
