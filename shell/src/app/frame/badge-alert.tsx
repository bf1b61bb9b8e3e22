import type { Reply } from '@askloom/sdk/contract';
import { Button, Card, Link, Muted, NARROW, useAddress, useTranslate } from '@askloom/sdk/ui';
import { X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { createPortal } from 'react-dom';
import { styled } from 'styled-components';
import { useBoot } from '../../runtime/boot';
import { PATHS } from '../../runtime/paths';
import { badgePath, Medal } from '../../shared/badges/medal';
import { notificationStatusApi } from '../../shared/notifications/status';
import { NOTICES_ID } from './notices-id';

const ANNOUNCED_KEY = 'announced-badge';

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

  > div {
    flex: 1;
  }
  /* Without a sidebar to lie over, it would cover the page's buttons. */
  ${NARROW} {
    position: static;
    margin: var(--space-3) var(--space-3) 0;
    box-shadow: none;
  }
`;

type Award = NonNullable<Reply<'GET notification/status'>['badge_award']>;

/** Not a dialog, which would take the keyboard from someone who is typing. It shows on one page, and not again. */
function Announcement({ award }: { award: Award }): ReactNode {
  const t = useTranslate();
  const { storage } = useBoot();
  const { path } = useAddress();
  const { notification_id: id } = award;
  const [shownOn, setShownOn] = useState(() => (storage.read(ANNOUNCED_KEY) === id ? undefined : path));
  if (shownOn && shownOn !== path) setShownOn(undefined);
  useEffect(() => storage.write(ANNOUNCED_KEY, id), [storage, id]);

  const [markRead] = notificationStatusApi.useMarkReadMutation();
  const acknowledge = (): void => void markRead({ id });
  // The next badge is announced only once this one is acknowledged.
  useEffect(() => void (shownOn ?? markRead({ id })), [shownOn, markRead, id]);
  if (!shownOn) return null;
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
    document.getElementById(NOTICES_ID) ?? document.body,
  );
}

export function BadgeAlert({ award, cameWithPage }: { award: Award; cameWithPage: boolean }): ReactNode {
  const { storage } = useBoot();
  const { path } = useAddress();
  const isNew = storage.read(ANNOUNCED_KEY) !== award.notification_id;
  // It can wait for the next page, rather than cover a queue's buttons or push down a page that has just been drawn.
  const waits = path === PATHS.review || (cameWithPage && isNew && matchMedia(NARROW.replace('@media ', '')).matches);
  return !waits && <Announcement key={award.notification_id} award={award} />;
}
