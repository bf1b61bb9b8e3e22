import { parseId } from '@askloom/sdk/contract';
import type { Api } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { type Access, mayRead } from '../access';
import { findAnyPost } from './load';
import type { Mentions } from './mentions';
import { refAmong } from './open';
import { presentReason, reasonsFor } from './reasons';
import { renderPreview } from './render';
import { RENDERING_RETENTION } from './renderings';
import { REQUEST_RETENTION } from './repeats';
import { keepTextsRendered } from './rerender';
import { mentionsOfSubject } from './revisions';

/** A post that the member may not read counts as none. */
async function mentionsOfEdited({ db }: Site, access: Access, wireId = ''): Promise<Mentions> {
  const ref = refAmong(parseId(wireId), 'question', 'answer');
  const post = ref && (await findAnyPost(db, ref));
  return post && mayRead(access, post) ? mentionsOfSubject(db, post) : null;
}

export function setUpPosts(site: Site, api: Api<Access>): void {
  api.on('POST post/render', async ({ access, input, ...caller }) =>
    renderPreview(site, access, caller, input.content ?? '', await mentionsOfEdited(site, access, input.object_id)),
  );
  for (const name of ['GET reasons', 'GET admin/reasons'] as const)
    api.on(name, ({ input, t }) =>
      reasonsFor({ action: input.action, type: input.object_type }).map((reason) => presentReason(reason, t)),
    );

  keepTextsRendered(site);
  site.retention.add(REQUEST_RETENTION);
  site.retention.add(RENDERING_RETENTION);
}
