import { parseId, type RevisionSnapshot } from '@askloom/sdk/contract';
import { loaded } from '../../../kernel/database';
import type { Api, Member } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { loadPeople, presentUser } from '../../2-members/accounts';
import { mayRollBack, openRevision, openSubject, presentSnapshot, presentSubject } from '../../3-content/edits';
import { tagIdsOf } from '../../3-content/posts';
import { loadTags } from '../../3-content/tags';
import { viewTimeline } from './timeline';

async function viewSnapshot(site: Site, viewer: Member, id: number): Promise<RevisionSnapshot | null> {
  if (id === 0) return null;
  const revision = await openRevision(site.db, viewer, id);
  return presentSnapshot(site, revision, await loadTags(site.db, tagIdsOf(revision)));
}

export function setUpTimeline(site: Site, api: Api): void {
  api.on('GET activity/timeline', async (context) => {
    const { viewer, input } = context;
    const subject = await openSubject(site.db, viewer, parseId(input.object_id));
    const authorId = subject.type === 'tag' ? null : subject.row.authorId;
    const author =
      authorId === null ? undefined : presentUser(site, loaded(await loadPeople(site.db, [authorId]), authorId));
    return {
      object_info: {
        ...presentSubject(site, subject),
        object_type: subject.type,
        username: author?.username ?? '',
        display_name: subject.type === 'tag' ? subject.row.name : (author?.display_name ?? ''),
        main_tag_slug_name: (subject.type === 'tag' && subject.row.main?.slug) || '',
        version: subject.row.version,
        can_rollback: mayRollBack(site, viewer, subject),
      },
      timeline: await viewTimeline(site, context, subject, input.show_vote ?? false),
    };
  });

  api.on('GET activity/timeline/detail', async ({ viewer, input }) => ({
    new_revision: await viewSnapshot(site, viewer, Number(input.new_revision_id)),
    old_revision: await viewSnapshot(site, viewer, Number(input.old_revision_id)),
  }));
}
