import type { Dashboard } from '@askloom/sdk/contract';
import { Button, Card, formatCount, Link, Muted, Stack, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import { Circle, CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { PATHS } from '../../../runtime/paths';
import { tagsApi } from '../../../shared/tags/tags-api';
import { Section } from '../../../ui/section';
import { useLocale } from '../../../ui/time';
import { adminApi, FRESH } from '../admin-api';
import { useSettings } from '../use-settings';
import { useThreshold } from './use-threshold';

const Steps = styled(Stack)`
  margin: 0;
  padding: 0;

  li {
    display: grid;
    grid-template-columns: auto 1fr;
    column-gap: var(--space-2);
  }
  svg {
    grid-row: span 2;
    margin-block-start: 2px;
    color: var(--text-muted);
  }
  [data-done='true'] svg {
    color: var(--success);
  }
`;

/** Tags besides the samples' one. */
const ENOUGH_TAGS = 3;

/** What a new site's owner would otherwise learn from members' complaints. It goes once all is done. */
export function FirstSteps({ info }: { info: Dashboard }): ReactNode {
  const t = useTranslate();
  const locale = useLocale();
  const { has_introduction: hasIntroduction } = useSiteInfo();
  const general = useSettings('GET admin/siteinfo/general');
  const { data: tags } = tagsApi.useTagsQuery({ page_size: 1 }, FRESH);
  const [toTag, toVote] = [useThreshold('tag.add'), useThreshold('answer.vote_up')];
  const [save, { isLoading }] = adminApi.useSaveSettingsMutation();
  if (!general?.show_first_steps || !tags || !toTag || !toVote) return null;

  const steps = [
    { name: 'introduce', isDone: hasIntroduction, to: '/admin/general' },
    { name: 'tags', isDone: toTag === 1 || tags.count >= ENOUGH_TAGS, to: PATHS.createTag, needed: toTag },
    { name: 'votes', isDone: toVote === 1, to: '/admin/privileges', needed: toVote },
    { name: 'people', isDone: info.user_count > 1, to: '/admin/users' },
  ];
  if (steps.every(({ isDone }) => isDone)) return null;
  const hide = (): void => void save({ name: 'PUT admin/siteinfo/general', input: { show_first_steps: false } });
  return (
    <Card data-first-steps>
      <Section title={t('admin.dashboard.steps.title')}>
        <Steps as="ol" $gap={3}>
          {steps.map(({ name, isDone, to, needed = 0 }) => (
            <li key={name} data-done={isDone}>
              {isDone ? (
                <CircleCheck size={18} role="img" aria-label={t('admin.dashboard.steps.done')} />
              ) : (
                <Circle size={18} aria-hidden />
              )}
              <span>
                <Link to={to}>{t(`admin.dashboard.steps.${name}.link`)}</Link>
              </span>
              {!isDone && (
                <Muted>{t(`admin.dashboard.steps.${name}.why`, { needed: formatCount(needed, locale) })}</Muted>
              )}
            </li>
          ))}
        </Steps>
        <Button busy={isLoading} onClick={hide}>
          {t('admin.dashboard.steps.hide')}
        </Button>
      </Section>
    </Card>
  );
}
