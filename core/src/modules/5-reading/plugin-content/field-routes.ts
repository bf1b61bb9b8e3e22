import { type Input, wireIdOf } from '@askloom/sdk/contract';
import { Refusal } from '../../../kernel/errors';
import type { Api } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { type Access, isAdmin, type MemberAccess } from '../../3-content/access';
import { appliesTo, mayKnowOf, mayWriteField, type Owner, presentField, valuesOf } from '../../3-content/fields';
import { requireSpace } from '../../3-content/spaces';
import { isUnderAmong, loadTagSlugs } from '../../3-content/tags';
import { openOwner } from './subjects';

type Form = Input<'GET fields/form'>;

async function ownerIn(site: Site, access: MemberAccess, form: Form): Promise<Owner> {
  const { object_type: type, question_id: questionId } = form;
  const authorId = access.viewer.id;
  const wireId = form.object_id ?? (type === 'member' ? wireIdOf(type, authorId) : undefined);
  if (wireId) {
    const { owner } = await openOwner(site, access, type, wireId);
    if (type === 'member' && owner.id !== authorId && !isAdmin(access.viewer))
      throw new Refusal('base.forbidden_error');
    return owner;
  }
  if (type === 'tag') return { type, id: 0 };
  const place = questionId
    ? (await openOwner(site, access, 'question', questionId)).owner
    : { spaceId: requireSpace(access, form.space).id };
  return { ...place, type, id: 0, authorId };
}

async function tagsIn({ db }: Site, { tags }: Form, { questionId }: Owner): Promise<string[]> {
  if (tags !== undefined || !questionId) return tags?.split(',').slice(0, 20) ?? [];
  return loadTagSlugs(db, questionId);
}

export function fieldRoutes(site: Site, api: Api<Access>): void {
  const { fields } = site.plugins;

  api.on('GET fields', ({ access, t }) =>
    fields.all.filter((field) => mayKnowOf(access, field)).map((field) => presentField(field, t)),
  );

  // A field that no longer applies is still offered while it has a value, or nobody could clear that.
  api.on('GET fields/form', async ({ access, input, t }) => {
    const owner = await ownerIn(site, access, input);
    const isUnder = isUnderAmong(site.db, await tagsIn(site, input, owner));
    const filled = [...(await valuesOf(site, site.db, owner)).keys()].map(({ name }) => name);
    const form = [];
    for (const field of fields.on(owner.type).filter((one) => mayWriteField(access, one, owner))) {
      if (await appliesTo(access, field, owner, isUnder)) form.push(presentField(field, t));
      else if (filled.includes(field.name)) form.push({ ...presentField(field, t), required: false });
    }
    return form;
  });
}
