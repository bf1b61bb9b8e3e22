import { Card, useSiteInfo } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { api, read, REFETCH } from '../../runtime/api';
import { siteApi } from '../../runtime/site-api';
import type { AppStore } from '../../runtime/store';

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

export async function loadIntroduction(store: AppStore): Promise<void> {
  if (siteApi.endpoints.siteInfo.select()(store.getState()).data?.has_introduction)
    await store.dispatch(homeApi.endpoints.introduction.initiate(undefined, REFETCH));
}

/** What the admin has written about the site. */
export function Introduction(): ReactNode {
  const skip = !useSiteInfo().has_introduction;
  const { currentData } = homeApi.useIntroductionQuery(undefined, { skip });
  if (!currentData?.html) return null;
  return <Text data-introduction dir="auto" dangerouslySetInnerHTML={{ __html: currentData.html }} />;
}
