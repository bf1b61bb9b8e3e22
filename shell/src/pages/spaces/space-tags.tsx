import { Link, Muted, Row, Stack, useAddress, useQueryLink, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { tagStyle } from '../../ui/tag-style';
import { SidebarBox } from '../../shared/questions/sidebar-box';
import { Loaded } from '../../ui/loaded';
import { pageIn } from '../../ui/query-values';
import { spaceContentApi, tagsInput } from './space-reads';

const Chip = styled(Link)`
  ${tagStyle}

  &[aria-current='true'] {
    background: var(--primary-fill);
    color: var(--on-primary);
  }
`;

/** The tags that are used in a space. Each leads to the space's own questions that have it. */
export function SpaceTags({ slug }: { slug: string }): ReactNode {
  const t = useTranslate();
  const { query } = useAddress();
  const linkTo = useQueryLink();
  return (
    <SidebarBox title={t('spaces.tags.title')}>
      <Loaded query={spaceContentApi.useSpaceTagsQuery(tagsInput(slug, query))} part>
        {({ count, list }) => (
          <Stack $gap={3}>
            <Row>
              {list.map((tag) => (
                <Chip
                  key={tag.tag_id}
                  to={linkTo({ tag: tag.slug_name, page: undefined })}
                  aria-current={tag.slug_name === query.get('tag')}
                >
                  <bdi>{tag.display_name}</bdi> × {tag.question_count}
                </Chip>
              ))}
              {count === 0 && <Muted>{t('spaces.tags.none')}</Muted>}
            </Row>
            {count > list.length && (
              <Link to={linkTo({ tags: String(pageIn(query, 'tags') + 1) })} rel="nofollow">
                {t('spaces.tags.more')}
              </Link>
            )}
          </Stack>
        )}
      </Loaded>
    </SidebarBox>
  );
}
