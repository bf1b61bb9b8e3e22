import type { Dashboard } from '@askloom/sdk/contract';
import { Button, Card, formatCount, formatElapsed, Link, Muted, Row, Stack, useSiteInfo } from '@askloom/sdk/ui';
import { useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { PATHS } from '../../../runtime/paths';
import { usePage } from '../../../runtime/use-page';
import { Loaded } from '../../../ui/loaded';
import { Section } from '../../../ui/section';
import { Time, useLocale } from '../../../ui/time';
import { adminApi, FRESH } from '../admin-api';
import { Facts } from '../facts';
import { DailyChart } from './daily-chart';
import { FirstSteps } from './first-steps';
import { formatWait } from './format-wait';
import { Warnings } from './warnings';
import { Slot } from '../../../plugins/slot';

const Tiles = styled.div<{ $least: string }>`
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(${({ $least }) => $least}, 100%), 1fr));
  gap: var(--space-3);
`;

const Figure = styled.b`
  display: block;
  font-size: var(--text-title);
  line-height: 1.3;
`;

const COUNTED = ['question', 'answer', 'comment', 'vote', 'user', 'report'] as const;

function Figures({ info }: { info: Dashboard }): ReactNode {
  const t = useTranslate();
  const locale = useLocale();
  const wait = info.first_answer_seconds;
  const share =
    info.question_count > 0 && (info.answered_count / info.question_count).toLocaleString(locale, { style: 'percent' });
  const figures = {
    ...Object.fromEntries(COUNTED.map((name) => [name, formatCount(info[`${name}_count`], locale)])),
    answered: share,
    wait: wait !== null && formatWait(wait, t),
  };
  return (
    <Tiles $least="max(9rem, 22%)">
      {Object.entries(figures).map(([name, figure]) => (
        <Card key={name} data-figure={name}>
          <Figure>{figure || '–'}</Figure>
          <Muted>{t(`admin.dashboard.figures.${name}`)}</Muted>
        </Card>
      ))}
    </Tiles>
  );
}

function System({ info }: { info: Dashboard }): ReactNode {
  const t = useTranslate();
  const say = (value: boolean): string => t(value ? 'admin.dashboard.yes' : 'admin.dashboard.no');
  const health = {
    smtp: say(info.smtp === 'enabled'),
    https: say(info.https),
    uploads: say(info.uploading_files),
    private: say(info.login_required),
    zone: info.time_zone,
  };
  const system = {
    version: info.version_info.version,
    runtime: info.go_version,
    database: `${info.database_version}, ${info.database_size}`,
    storage: info.occupying_storage_space,
    uptime: formatElapsed(Number(info.app_start_time), t),
  };
  const { site_url: siteUrl } = useSiteInfo().general;
  const links = {
    review: PATHS.review,
    audit: '/admin/audit',
    api: `${siteUrl}/openapi.json`,
    sitemap: `${siteUrl}/sitemap.xml`,
  };

  return (
    <Tiles $least="17rem">
      {Object.entries({ health, system }).map(([title, facts]) => (
        <Card key={title}>
          <Section title={t(`admin.dashboard.${title}`)}>
            <Facts facts={Object.entries(facts).map(([name, value]) => [t(`admin.dashboard.facts.${name}`), value])} />
          </Section>
        </Card>
      ))}
      <Card>
        <Section title={t('admin.dashboard.links.title')}>
          {Object.entries(links).map(([name, to]) => (
            <Link key={name} to={to}>
              {t(`admin.dashboard.links.${name}`)}
            </Link>
          ))}
        </Section>
      </Card>
    </Tiles>
  );
}

export function DashboardPage(): ReactNode {
  const t = useTranslate();
  const query = adminApi.useDashboardQuery({}, FRESH);
  const [recount, { isLoading }] = adminApi.useRecountMutation();
  usePage(t('admin.dashboard.title'));

  return (
    <Stack>
      <h1>{t('admin.dashboard.title')}</h1>
      <Loaded query={query}>
        {({ info }) => (
          <>
            <Warnings info={info} />
            <FirstSteps info={info} />
            <Figures info={info} />
            <Tiles $least="17rem">
              {(['questions', 'answers', 'members'] as const).map((name) => (
                <DailyChart
                  key={name}
                  title={t(`admin.dashboard.charts.${name}`)}
                  days={info.days.map((day) => ({ date: day.date, count: day[name] }))}
                />
              ))}
            </Tiles>
            <Row>
              <Muted>
                {t('admin.dashboard.counted')} <Time at={info.counted_at} />
              </Muted>
              <Button busy={isLoading} onClick={() => void recount({ fresh: true })}>
                {t('admin.dashboard.recount')}
              </Button>
            </Row>
            <Slot name="dashboard" />
            <System info={info} />
          </>
        )}
      </Loaded>
    </Stack>
  );
}
