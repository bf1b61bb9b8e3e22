import { Card, Link, Muted, Stack, useAddress, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { PATHS } from '../../runtime/paths';

const QUESTION_TIPS = ['heading', 'search', 'title', 'details', 'tags'];
const ARTICLE_TIPS = ['heading', 'purpose', 'headings', 'editors'];

export function Tips({ isArticle }: { isArticle: boolean }): ReactNode {
  const t = useTranslate();
  const query = useAddress().query.toString();
  const canWrite = useSiteInfo().can_write_articles;
  const [heading, ...tips] = isArticle
    ? ARTICLE_TIPS.map((tip) => t(`ask.article.tips.${tip}`))
    : QUESTION_TIPS.map((tip) => t(`ask.tips.${tip}`));
  return (
    <Card>
      <Stack $gap={3}>
        <h2>{heading}</h2>
        {tips.map((tip) => (
          <p key={tip}>{tip}</p>
        ))}
        {!isArticle && canWrite && (
          <Muted as="p">
            {t('ask.article.instead')}{' '}
            <Link to={PATHS.writeArticle + (query && `?${query}`)}>{t('ask.article.title')}</Link>
          </Muted>
        )}
      </Stack>
    </Card>
  );
}
