import type { Heading } from '@askloom/sdk/contract';
import { Card, NARROW, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { SidebarBox } from '../../shared/questions/sidebar-box';

/** Fewer are found faster by scrolling. */
const FEWEST = 2;

/** More would push the article itself off a phone's screen, and so start folded. */
const MOST_UNFOLDED = 6;

const Entries = styled.ol`
  margin: 0;
  padding: 0;
  list-style: none;

  a {
    display: block;
    padding-block: var(--space-1);
  }
  [data-nested] {
    padding-inline-start: var(--space-4);
  }
`;

const Beside = styled.div`
  ${NARROW} {
    display: none;
  }
`;

const Above = styled(Card)`
  display: none;
  padding-block: var(--space-2);

  ${NARROW} {
    display: block;
  }
  summary {
    padding-block: var(--space-1);
    font-weight: 600;
    cursor: pointer;
  }
`;

/** An article's table of contents. It is in the sidebar, or above the text where the sidebar would be below that. */
export function Contents({ headings, inSidebar }: { headings: Heading[]; inSidebar?: boolean }): ReactNode {
  const title = useTranslate()('thread.contents');
  if (headings.length < FEWEST) return null;
  const links = (
    <nav aria-label={title} data-part="contents">
      <Entries>
        {headings.map(({ anchor, text, is_nested: isNested }, index) => (
          <li key={index} data-nested={isNested || undefined} dir="auto">
            <a href={`#${anchor}`}>{text}</a>
          </li>
        ))}
      </Entries>
    </nav>
  );
  return inSidebar ? (
    <Beside>
      <SidebarBox title={title}>{links}</SidebarBox>
    </Beside>
  ) : (
    <Above as="details" open={headings.length <= MOST_UNFOLDED}>
      <summary>{title}</summary>
      {links}
    </Above>
  );
}
