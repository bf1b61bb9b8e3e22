import type { Api } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { presentReason, reasonsFor } from './reasons';
import { renderPreview } from './render';
import { RENDERING_RETENTION } from './renderings';
import { REQUEST_RETENTION } from './repeats';
import { keepTextsRendered } from './store';

export function setUpPosts(site: Site, api: Api): void {
  api.on(
    'POST post/render',
    async ({ viewer, input, ...caller }) => (await renderPreview(site, viewer.id, caller, input.content ?? '')).html,
  );
  for (const name of ['GET reasons', 'GET admin/reasons'] as const)
    api.on(name, ({ input, t }) =>
      reasonsFor({ action: input.action, type: input.object_type }).map((reason) => presentReason(reason, t)),
    );

  keepTextsRendered(site);
  site.retention.add(REQUEST_RETENTION);
  site.retention.add(RENDERING_RETENTION);
}
