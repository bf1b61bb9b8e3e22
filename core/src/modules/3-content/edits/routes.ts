import { parseId, type Reply } from '@askloom/sdk/contract';
import { sql } from '../../../kernel/database';
import { type Api, type Member, requireKey } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { type Revision, revisions, tagIdsOf } from '../posts';
import { loadQuestions, titleOf } from '../questions';
import { checkSlug, loadTags } from '../tags';
import { editSubject, rollBack } from './edit-subject';
import { ensureEditable } from './policy';
import { presentSnapshot, presentSubject, viewRevisions } from './present';
import { reviewEdit, suggestionsFor } from './review-edit';
import { openSubject, readSubject, refOf } from './subjects';

const MOST_REVISIONS = 100;

function editRoutes(site: Site, api: Api): void {
  const edit = async (
    editor: Member,
    [type, wireId]: ['question' | 'answer' | 'tag', string],
    input: { edit_summary?: string; base_version?: number },
    changes: Parameters<typeof editSubject>[3],
  ): Promise<{ wait_for_review: boolean }> => {
    const details = { ...changes, summary: input.edit_summary, baseVersion: input.base_version };
    return { wait_for_review: await editSubject(site, editor, { type, id: requireKey(type, wireId) }, details) };
  };

  api.on('PUT question', async ({ viewer, input }) => {
    const changes = { title: titleOf(input.title), markdown: input.content, tags: input.tags };
    const result = await edit(viewer, ['question', input.id], input, changes);
    const id = requireKey('question', input.id);
    return { ...result, url_title: (await loadQuestions(site.db, [id])).get(id)?.slug ?? '' };
  });
  api.on('PUT answer', ({ viewer, input }) => edit(viewer, ['answer', input.id], input, { markdown: input.content }));
  api.on('PUT tag', ({ viewer, input }) =>
    edit(viewer, ['tag', input.tag_id], input, {
      title: input.display_name?.trim() || undefined,
      slug: input.slug_name ? checkSlug(input.slug_name, 'slug_name') : undefined,
      markdown: input.original_text,
    }),
  );

  api.on('GET revisions/edit/check', async ({ viewer, input }) =>
    ensureEditable(site, site.db, viewer, await openSubject(site.db, viewer, parseId(input.id))),
  );
  api.on('POST revisions/rollback', ({ viewer, input }) =>
    rollBack(site, viewer, Number(input.revision_id), input.base_version),
  );
}

async function viewSuggestion(
  site: Site,
  reviewer: Member,
  revision: Revision,
): Promise<Reply<'GET revisions/unreviewed'>['list']> {
  const subject = await openSubject(site.db, reviewer, refOf(revision));
  const { snapshot, body } = await readSubject(site.db, subject);
  const tags = await loadTags(site.db, [snapshot, revision].flatMap(tagIdsOf));
  const before = presentSnapshot(site, snapshot, tags);
  const text = { content: snapshot.markdown, html: body?.html ?? '', tags: before.tags };
  return (await viewRevisions(site, subject, [revision])).map((suggested) => ({
    type: subject.type,
    info: { ...presentSubject(site, subject), ...text, object_type: subject.type },
    unreviewed_info: suggested,
    before,
    after: presentSnapshot(site, revision, tags),
  }));
}

export function setUpEdits(site: Site, api: Api): void {
  editRoutes(site, api);

  api.on('GET revisions', async ({ viewer, input }) => {
    const subject = await openSubject(site.db, viewer, parseId(input.object_id));
    const rows = await site.db.select(
      revisions,
      sql`WHERE subject_type = ${subject.type} AND subject_id = ${subject.id} AND status IN ('applied', 'approved')
        ORDER BY id DESC LIMIT ${MOST_REVISIONS}`,
    );
    return viewRevisions(site, subject, rows);
  });

  api.on('GET revisions/unreviewed', async ({ viewer, input }) => {
    const { count, rows } = await suggestionsFor(site, viewer, input.page ?? 1);
    return { count, list: rows[0] ? await viewSuggestion(site, viewer, rows[0]) : [] };
  });
  api.on('PUT revisions/audit', async ({ viewer, input }) => {
    await reviewEdit(site, viewer, Number(input.id), input.operation === 'approve');
    return {};
  });
}
