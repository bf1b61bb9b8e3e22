import { ButtonLink, useTranslate } from '@askloom/sdk/ui';
import { Bell, Trophy } from 'lucide-react';
import { type ReactNode, Suspense, useState } from 'react';
import { styled } from 'styled-components';
import { withEnglish } from '../../runtime/english';
import { lazyPart } from '../../runtime/lazy-part';
import { PATHS } from '../../runtime/paths';
import { useRoute } from '../../runtime/route';
import { useAppSelector } from '../../runtime/store';
import { Count, shortCount } from '../../ui/count';
import { useNotificationStatus } from '../../shared/notifications/status';
import { useNotificationPoll } from './use-notification-poll';

const BadgeAlert = lazyPart(
  async () => (await withEnglish(import(/* webpackChunkName: "badge-alert" */ './badge-alert'))).BadgeAlert,
);

const ICONS = { inbox: Bell, achievement: Trophy };

const IconLink = styled(ButtonLink)`
  position: relative;

  ${Count} {
    position: absolute;
    inset-block-start: -2px;
    inset-inline-start: 18px;
  }
`;

/** The top bar's two icons, and the announcement of a badge. */
export function NotificationLinks(): ReactNode {
  const t = useTranslate();
  const notificationStatus = useNotificationStatus();
  useNotificationPoll();
  // Only the browser knows whether it has been announced.
  const award = useAppSelector(({ session }) => session.ready) && notificationStatus?.badge_award;
  const { visit } = useRoute();
  const [cameWith] = useState(notificationStatus?.badge_award && visit);

  return (
    <>
      {(['inbox', 'achievement'] as const).map((tab) => {
        const [Icon, count] = [ICONS[tab], notificationStatus?.[tab] ?? 0];
        const name = t(`notifications.tab.${tab}`);
        return (
          <IconLink
            key={tab}
            variant="plain"
            to={`${PATHS.notifications}/${tab}`}
            title={name}
            aria-label={count > 0 ? t('notifications.with_new', { name, count }) : name}
          >
            <Icon size={20} aria-hidden />
            {count > 0 && <Count>{shortCount(count)}</Count>}
          </IconLink>
        );
      })}
      <Suspense>{award && <BadgeAlert award={award} cameWithPage={cameWith === visit} />}</Suspense>
    </>
  );
}
