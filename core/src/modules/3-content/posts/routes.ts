import { DAY, HOUR } from '../../../kernel/clock';
import type { Api } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { presentReason, reasonsFor } from './reasons';
import { renderPreview } from './render';
import { forgetOldRenderings } from './renderings';
import { forgetOldRequests } from './repeats';
import { keepTextsRendered } from './store';

export async function setUpPosts(site: Site, api: Api): Promise<void> {
  api.on(
    'POST post/render',
    async ({ viewer, input, ...caller }) => (await renderPreview(site, viewer.id, caller, input.content ?? '')).html,
  );
  for (const name of ['GET reasons', 'GET admin/reasons'] as const)
    api.on(name, ({ input, t }) =>
      reasonsFor({ action: input.action, type: input.object_type }).map((reason) => presentReason(reason, t)),
    );

  keepTextsRendered(site);
  await site.jobs.repeat('forget-requests', HOUR, () => forgetOldRequests(site));
  await site.jobs.repeat('forget-renderings', DAY, () => forgetOldRenderings(site));
}
