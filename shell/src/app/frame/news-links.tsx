import { ButtonLink, useTranslate } from '@askloom/sdk/ui';
import { Bell, Trophy } from 'lucide-react';
import { type ReactNode, Suspense } from 'react';
import { styled } from 'styled-components';
import { withEnglish } from '../../runtime/english';
import { lazyPart } from '../../runtime/lazy-part';
import { PATHS } from '../../runtime/paths';
import { Count, shortCount } from '../../ui/count';
import { useNews, useNewsPoll } from '../../shared/notifications/news';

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
export function NewsLinks(): ReactNode {
  const t = useTranslate();
  const news = useNews();
  useNewsPoll();

  return (
    <>
      {(['inbox', 'achievement'] as const).map((tab) => {
        const [Icon, count] = [ICONS[tab], news?.[tab] ?? 0];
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
      <Suspense>{news?.badge_award && <BadgeAlert award={news.badge_award} />}</Suspense>
    </>
  );
}
