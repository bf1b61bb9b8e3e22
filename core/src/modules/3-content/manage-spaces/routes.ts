import type { Input } from '@askloom/sdk/contract';
import { loaded } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Api } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { findUser } from '../../2-members/accounts';
import { type Access, findSpace, presentSpaceBrief } from '../access';
import { choicesOf, holdSpace, requireSpace, type Space } from '../spaces';
import { spaceChoices } from '../spaces/model';
import { announceSpacesInBackground } from './announce-space';
import { presentAccessOf, presentManagedSpaces, spacePresenter } from './present';
import { changeSpace, createSpace, deleteSpace, type SpaceDetails } from './save-space';

const MENU_SIZE = 8;

const readableSpaces = ({ spaces }: Access): Space[] =>
  spaces.idsAt.read.map((id) => loaded(spaces.all, id)).filter(({ deleted }) => !deleted);

function memberRoutes(site: Site, api: Api<Access>): void {
  api.on('GET spaces', async (context) => readableSpaces(context.access).map(await spacePresenter(site, context)));

  // Every page has it, so it reads no total, which each new question would change.
  api.on('GET space/menu', async ({ access }) => {
    const choices = await choicesOf(site.db, access);
    const readable = readableSpaces(access);
    const chosen = (choice?: string): Space[] => readable.filter(({ id }) => choices.get(id) === choice);
    const list = [...chosen('follow'), ...chosen(undefined)].slice(0, MENU_SIZE);
    return { count: readable.length, list: list.map(presentSpaceBrief) };
  });

  api.on('GET space', async (context) => {
    const space = findSpace(context.access, context.input.slug);
    if (!space) throw new Refusal('error.space.not_found', { status: 404 });
    return (await spacePresenter(site, context))(space);
  });

  api.on('PUT space/choice', ({ access, input: { slug, choice } }) =>
    site.db.write(async (tx) => {
      const space = requireSpace(access, slug);
      await holdSpace(tx, space);
      const key = { userId: access.viewer.id, spaceId: space.id };
      await tx.delete(spaceChoices, key);
      if (choice !== 'none') await tx.insertIfNew(spaceChoices, { ...key, choice });
    }),
  );
}

function grantsIn({ grants }: Pick<Input<'PUT admin/space'>, 'grants'>): SpaceDetails['grants'] {
  return grants?.map(({ group_id: groupId, level }) => ({ groupId: Number(groupId), level }));
}

function adminRoutes(site: Site, api: Api<Access>): void {
  api.on('GET admin/spaces', ({ t }) => presentManagedSpaces(site, t));
  api.on('POST admin/space', async ({ viewer, input }) => {
    const details = { ...input, grants: grantsIn(input) };
    return { id: String(await site.db.write((tx) => createSpace(site, tx, viewer.id, details))) };
  });
  api.on('PUT admin/space', ({ viewer, input }) =>
    changeSpace(site, viewer, Number(input.id), { ...input, grants: grantsIn(input) }),
  );
  api.on('DELETE admin/space', ({ viewer, input }) => deleteSpace(site, viewer, Number(input.id)));
  api.on('GET admin/user/access', async ({ input, t }) =>
    presentAccessOf(site, await findUser(site.db, Number(input.user_id)), t),
  );
}

export function setUpSpaces(site: Site, api: Api<Access>): void {
  memberRoutes(site, api);
  adminRoutes(site, api);
  announceSpacesInBackground(site);
}
