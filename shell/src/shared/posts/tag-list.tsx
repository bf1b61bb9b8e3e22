import { tagPath, type TagBrief } from '@askloom/sdk/contract';
import { Link, Row, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { tagStyle } from '../../ui/tag-style';

const Chip = styled(Link)`
  ${tagStyle}

  &:where([data-marked='true']) {
    box-shadow: inset 0 0 0 1px;
  }
`;

export function TagLink({ tag }: { tag: TagBrief }): ReactNode {
  const t = useTranslate();
  const mark = tag.reserved ? t('pickers.reserved') : tag.recommend ? t('pickers.recommended') : undefined;
  return (
    <Chip data-part="tag" to={tagPath(tag.slug_name)} dir="auto" title={mark} data-marked={mark !== undefined}>
      {tag.display_name}
    </Chip>
  );
}

/** `children` go before the tags. */
export function TagList({ tags, children }: { tags: TagBrief[]; children?: ReactNode }): ReactNode {
  return (
    <Row $gap={1}>
      {children}
      {tags.map((tag) => (
        <TagLink key={tag.tag_id} tag={tag} />
      ))}
    </Row>
  );
}
