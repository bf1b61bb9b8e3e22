import { Card, useSiteInfo } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { api, read, REFETCH } from '../../runtime/api';
import { siteApi } from '../../runtime/site-api';
import type { AppStore } from '../../runtime/store';
import { PostBody } from '../../shared/posts/post-body';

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
  return (
    <Card data-introduction>
      <PostBody html={currentData.html} />
    </Card>
  );
}
