import type { SiteInfo } from '@askloom/sdk/contract';
import { Card, useSiteInfo } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { api, read } from '../../runtime/api';
import type { Load } from '../../runtime/page-loader';

/** Lighter than a post's body, which a first visit would otherwise have to load for a few lines. */
const Text = styled(Card)`
  display: flex;
  flex-direction: column;
  gap: var(--space-2);
  overflow-x: auto;

  > * {
    margin: 0;
  }
  img {
    max-inline-size: 100%;
  }
  a {
    text-decoration: underline;
  }
`;

const homeApi = api.injectEndpoints({
  endpoints: (build) => ({
    introduction: read(build, 'GET siteinfo/introduction', { tags: ['Site'], quiet: true }),
  }),
});

export async function loadIntroduction(load: Load, info: SiteInfo): Promise<void> {
  if (info.has_introduction) await load(homeApi.endpoints.introduction, undefined);
}

/** What the admin has written about the site. */
export function Introduction(): ReactNode {
  const skip = !useSiteInfo().has_introduction;
  const { currentData } = homeApi.useIntroductionQuery(undefined, { skip });
  if (!currentData?.html) return null;
  return <Text data-introduction dir="auto" dangerouslySetInnerHTML={{ __html: currentData.html }} />;
}
