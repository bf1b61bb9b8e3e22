import { type AskProps, Card, Link, Muted, NARROW, Stack, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import type { Match } from '../template';
import { PAGE } from './paths';
import { useMatches } from './use-matches';

const Text = styled(Stack)`
  > *,
  li > p {
    margin-block: 0;
  }
  :is(h1, h2, h3, h4, h5, h6) {
    font-size: var(--text-ui);
  }
  :is(ul, ol) {
    padding-inline-start: var(--space-5);
  }
  a {
    text-decoration: underline;
  }
  img {
    max-inline-size: 100%;
    block-size: auto;
  }
  pre {
    white-space: pre-wrap;
  }
`;

/** The sidebar is under the form on a phone, where guidance would come too late. So it shows in one of two places. */
const Cards = styled(Stack)<{ $inForm?: boolean }>`
  display: ${({ $inForm }) => ($inForm ? 'none' : 'flex')};

  ${NARROW} {
    display: ${({ $inForm }) => ($inForm ? 'flex' : 'none')};
  }
`;

/** Following a link leaves the form as it is. The sanitiser has escaped any other `<`. */
const withLinksInNewTabs = (html: string): string => html.replace(/<a href="(?!#)/g, '<a target="_blank" href="');

export function GuidanceCards({ templates, inForm }: { templates: Match[]; inForm?: boolean }): ReactNode {
  const guiding = templates.filter(({ guidanceHtml }) => guidanceHtml);
  if (guiding.length === 0) return null;
  return (
    <Cards $inForm={inForm}>
      {guiding.map(({ key, name, guidanceHtml }) => (
        <Card key={key}>
          <Stack $gap={3}>
            <h2 dir="auto">{name}</h2>
            <Text $gap={2} dir="auto" dangerouslySetInnerHTML={{ __html: withLinksInNewTabs(guidanceHtml) }} />
          </Stack>
        </Card>
      ))}
    </Cards>
  );
}

export function Guidance({ values }: AskProps): ReactNode {
  const t = useTranslate();
  const { templates, mayManage } = useMatches(values);
  return (
    <>
      <GuidanceCards templates={templates} />
      {mayManage && (
        <Muted>
          <Link to={PAGE}>{t('ask.manage')}</Link>
        </Muted>
      )}
    </>
  );
}
