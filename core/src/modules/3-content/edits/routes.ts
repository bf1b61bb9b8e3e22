import { type FieldValues, LIMITS, MAX_KEY, parseId, type Reply } from '@askloom/sdk/contract';
import { sql } from '../../../kernel/database';
import { type Api, type Caller, requireKey, requireRef } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { type Access, type MemberAccess, presentSpaceOf, type ViewContext } from '../access';
import { type Revision, revisions, tagIdsOf, withWarning } from '../posts';
import { loadQuestions, titleOf } from '../questions';
import { checkSlug, loadTags, typedTagsOf } from '../tags';
import { editSubject, rollBack } from './edit-subject';
import { ensureEditable } from './ensure-editable';
import { presentFieldsIn, presentRevisions, presentSnapshot, presentSubject } from './present';
import { reviewEdit, suggestionsFor } from './review-edit';
import { openSubject, readSubject, refOf } from './subjects';

function editRoutes(site: Site, api: Api<Access>): void {
  const edit = async (
    context: ViewContext & { access: MemberAccess },
    [type, wireId]: ['question' | 'answer' | 'tag', string],
    input: { edit_summary?: string; base_version?: number; shown_readers?: string[]; fields?: FieldValues },
    changes: Parameters<typeof editSubject>[3],
  ): Promise<Reply<'PUT answer'>> => {
    const details = {
      ...changes,
      fields: input.fields,
      summary: input.edit_summary,
      baseVersion: input.base_version,
      shownReaders: input.shown_readers,
    };
    const ref = requireRef(type, wireId);
    const reply = { wait_for_review: await editSubject(site, context.access, ref, details) };
    return type === 'tag' || reply.wait_for_review ? reply : withWarning(site, context, ref.id, reply);
  };

  api.on('PUT question', async ({ access, input, t }) => {
    const changes = { title: titleOf(input.title), markdown: input.content, tags: typedTagsOf(input.tags) };
    const result = await edit({ access, t }, ['question', input.id], input, changes);
    const id = requireKey('question', input.id);
    return { ...result, url_title: (await loadQuestions(site.db, [id])).get(id)?.slug ?? '' };
  });
  api.on('PUT answer', ({ access, input, t }) =>
    edit({ access, t }, ['answer', input.id], input, { markdown: input.content }),
  );
  api.on('PUT tag', ({ access, input, t }) =>
    edit({ access, t }, ['tag', input.tag_id], input, {
      title: input.display_name?.trim() || undefined,
      slug: input.slug_name ? checkSlug(input.slug_name, 'slug_name') : undefined,
      markdown: input.original_text,
    }),
  );

  api.on('GET revisions/edit/check', async ({ access, input }) => {
    await ensureEditable(site.db, access, await openSubject(site.db, access, parseId(input.id)));
  });
  api.on('POST revisions/rollback', ({ access, input }) =>
    rollBack(site, access, Number(input.revision_id), input.base_version),
  );
}

async function presentSuggestion(
  site: Site,
  caller: Caller,
  access: Access,
  revision: Revision,
): Promise<Reply<'GET revisions/unreviewed'>['list']> {
  const subject = await openSubject(site.db, access, refOf(revision));
  const { snapshot, body } = await readSubject(site, site.db, subject);
  const tags = await loadTags(site.db, [snapshot, revision].flatMap(tagIdsOf));
  const before = presentSnapshot(site, snapshot, tags);
  const text = { content: snapshot.markdown, html: body?.html ?? '', tags: before.tags };
  return (await presentRevisions(site, caller, subject, [revision])).map((suggested) => ({
    type: subject.type,
    info: {
      ...presentSubject(site, subject),
      ...text,
      object_type: subject.type,
      space: subject.type === 'tag' ? undefined : presentSpaceOf(access, subject.question),
      answer_count: subject.type === 'tag' ? 0 : subject.question.answerCount,
    },
    unreviewed_info: { ...suggested, held_for: revision.heldFor ?? undefined },
    before: { ...before, ...presentFieldsIn(site, access, subject, snapshot) },
    after: { ...presentSnapshot(site, revision, tags), ...presentFieldsIn(site, access, subject, snapshot, revision) },
  }));
}

export function setUpEdits(site: Site, api: Api<Access>): void {
  editRoutes(site, api);

  api.on('GET revisions', async ({ access, input, ...caller }) => {
    const subject = await openSubject(site.db, access, parseId(input.object_id));
    const newest = Math.min(Number(input.before ?? Infinity) - 1, MAX_KEY);
    const rows = await site.db.select(
      revisions,
      sql`WHERE subject_type = ${subject.type} AND subject_id = ${subject.id} AND status IN ('applied', 'approved')
        AND id <= ${newest} ORDER BY id DESC LIMIT ${input.page_size ?? LIMITS.revisionsPerPage.max}`,
    );
    return presentRevisions(site, caller, subject, rows);
  });

  api.on('GET revisions/unreviewed', async ({ access, input, ...caller }) => {
    const { count, rows } = await suggestionsFor(site, access, input.page ?? 1);
    return { count, list: rows[0] ? await presentSuggestion(site, caller, access, rows[0]) : [] };
  });
  api.on('PUT revisions/audit', async ({ access, input }) => {
    await reviewEdit(site, access, Number(input.id), input.operation === 'approve');
    return {};
  });
}
