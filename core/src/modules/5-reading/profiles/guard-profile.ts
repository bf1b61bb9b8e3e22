import type { FieldValues, ProfileValues } from '@askloom/sdk/contract';
import { askGuards } from '../../../host';
import { actorOf } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { customAvatarAfter, type PersonWithBio, type TypedProfile } from '../../2-members/accounts';
import type { MemberAccess } from '../../3-content/access';
import {
  asChanges,
  asTyped,
  checkFields,
  defectOfValues,
  type FieldChanges,
  memberAsOwner,
} from '../../3-content/fields';

type Texts = Partial<Omit<ProfileValues, 'fields' | 'avatarUrl'>>;

const WIRE_NAMES = {
  displayName: 'display_name',
  avatarUrl: 'avatar',
  ...Object.fromEntries(['username', 'bio', 'website', 'location', 'fields'].map((name) => [name, name])),
};

/** Checks a profile's fields and asks the guards. A text that neither the member nor a guard gives stays undefined. */
export async function guardProfile(
  site: Site,
  access: MemberAccess,
  person: PersonWithBio,
  typed: Texts & Pick<TypedProfile, 'avatar'> & { fields?: FieldValues },
): Promise<Texts & { fields: FieldChanges }> {
  const fields = asTyped(await checkFields(site, access, memberAsOwner(person.id), typed.fields));
  const { displayName, username, bio, website, location } = person;
  const before = { displayName, username, bio: bio?.markdown ?? '', website: website ?? '', location: location ?? '' };
  const names = Object.keys(before) as (keyof Texts)[];
  const texts = Object.fromEntries(names.map((name) => [name, typed[name] ?? before[name]])) as typeof before;

  const { values } = await askGuards(
    site.plugins.hooks,
    'profile.save',
    {
      user: actorOf(access.viewer),
      id: person.id,
      values: { ...texts, avatarUrl: customAvatarAfter(person, typed.avatar), fields },
      before: { ...before, avatarUrl: customAvatarAfter(person) },
    },
    {
      wireNames: WIRE_NAMES,
      defectOf: (changes, plugin) => defectOfValues(site, plugin, 'member', changes.fields, fields),
    },
  );
  const given = names.filter((name) => typed[name] !== undefined || values[name] !== before[name]);
  return {
    ...Object.fromEntries(given.map((name) => [name, values[name]])),
    fields: asChanges(site, 'member', values.fields),
  };
}
