import type { Reply } from '@askloom/sdk/contract';
import { Button, Card, Link, Muted, useTranslate } from '@askloom/sdk/ui';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { styled } from 'styled-components';
import { badgePath, Medal } from '../../shared/badges/medal';
import { notificationStatusApi } from '../../shared/notifications/status';

const Corner = styled(Card)`
  position: fixed;
  z-index: 12;
  inset-block-end: var(--space-4);
  inset-inline-end: var(--space-4);
  display: flex;
  align-items: center;
  gap: var(--space-3);
  padding: var(--space-3);
  box-shadow: var(--shadow);

  /* It would cover a queue's buttons, and can wait for the next page. */
  body:has([data-review]) & {
    display: none;
  }
`;

/** Not a dialog, which would take the keyboard from someone who is typing. It stays until it is acknowledged. */
export function BadgeAlert({
  award,
}: {
  award: NonNullable<Reply<'GET notification/status'>['badge_award']>;
}): ReactNode {
  const t = useTranslate();
  const [markRead] = notificationStatusApi.useMarkReadMutation();
  const acknowledge = (): void => void markRead({ id: award.notification_id });

  return createPortal(
    <Corner role="status" data-badge-alert>
      <Medal badge={award} size={44} />
      <div>
        <Muted as="p">{t('badges.earned_new')}</Muted>
        <Link to={badgePath(award.badge_id)} onClick={acknowledge}>
          <b>{award.name}</b>
        </Link>
      </div>
      <Button variant="plain" aria-label={t('badges.dismiss')} onClick={acknowledge}>
        <X size={18} aria-hidden />
      </Button>
    </Corner>,
    document.body,
  );
}
