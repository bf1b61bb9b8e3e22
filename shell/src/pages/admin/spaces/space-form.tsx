import { LIMITS, type ManagedGroup, type ManagedSpace } from '@askloom/sdk/contract';
import { Form, type FormControls, SubmitButton, TextAreaField, TextField } from '@askloom/sdk/ui';
import { useCall, useFormValues, useNotices, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import { type ReactNode, useState } from 'react';
import { AskBeforeLeaving } from '../../../runtime/ask-before-leaving';
import { useRoute } from '../../../runtime/route';
import { accessApi } from '../access-api';
import { changesFrom } from '../changes-from';
import { useFieldTexts } from '../settings/settings-page';
import { type Grant, opensTo, rebased } from './grants';
import { GrantsField } from './grants-field';

type Values = Record<'name' | 'slug' | 'description' | 'icon', string> & { grants: Grant[] };

function valuesOf(space?: ManagedSpace): Values {
  const { name = '', slug = '', description = '', icon = '', grants = [] } = space ?? {};
  return {
    name,
    slug: space?.is_deleted ? '' : slug,
    description,
    icon,
    grants: grants.map(({ group, level }) => ({ group_id: group.id, level })),
  };
}

/** Empty for a name without letters or digits. */
const slugFrom = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, '-')
    .slice(0, LIMITS.spaceSlug.max)
    .replace(/^-|-$/g, '');

/** Left empty, it is made from the name. */
function SlugField(): ReactNode {
  const texts = useFieldTexts('spaces.form');
  const offered = slugFrom(useFormValues<Values>().name);
  return (
    <TextField
      {...texts('slug')}
      placeholder={offered}
      required={!offered}
      length={LIMITS.spaceSlug}
      autoComplete="off"
      autoCapitalize="none"
    />
  );
}

/** Asks before questions that few could read are shown to many. */
function useAgreesToOpen(groups: ManagedGroup[]): (space: ManagedSpace, grants: Grant[]) => Promise<boolean> {
  const t = useTranslate();
  const { ask } = useNotices();
  const { login_required: isPrivate } = useSiteInfo().login;
  return async (space, grants) => {
    // Whatever its grants, a deleted space is for admins alone.
    const reach = opensTo(space.is_deleted ? [] : valuesOf(space).grants, grants, groups);
    if (!reach) return true;
    return ask({
      title: t('admin.spaces.opening.title', { name: space.name }),
      message: t(reach === 'everyone' && !isPrivate ? 'admin.spaces.opening.everyone' : 'admin.spaces.opening.members'),
      action: t('admin.spaces.opening.action'),
      destructive: true,
    });
  };
}

interface SpaceFormProps {
  /** Absent for a new one. */
  space?: ManagedSpace;
  groups: ManagedGroup[];
  reread: () => Promise<{ data?: ManagedSpace[] }>;
}

export function SpaceForm({ space, groups, reread }: SpaceFormProps): ReactNode {
  const t = useTranslate();
  const texts = useFieldTexts('spaces.form');
  const { toast } = useNotices();
  const call = useCall();
  const { navigate } = useRoute();
  const agreesToOpen = useAgreesToOpen(groups);
  const [create] = accessApi.useCreateSpaceMutation();
  const [edit] = accessApi.useEditSpaceMutation();
  const [base, setBase] = useState(() => valuesOf(space));

  const submit = async (typed: Values, { reset }: FormControls<Values>): Promise<void> => {
    const values = { ...typed, slug: typed.slug.trim() || slugFrom(typed.name) };
    if (!space) {
      await create(values).unwrap();
      toast(t('admin.spaces.created'));
      return navigate('/admin/spaces', { replace: true });
    }
    const changes = changesFrom(base, values);
    // Another admin may have revoked a grant that this form still shows.
    const latest = (await call('GET admin/spaces', undefined)).find(({ id }) => id === space.id) ?? space;
    const { grants } = valuesOf(latest);
    changes.grants &&= rebased(base.grants, changes.grants, grants);
    if (!(await agreesToOpen(latest, changes.grants ?? grants))) return;
    await edit({ id: space.id, ...changes }).unwrap();
    const saved = (await reread()).data?.find(({ id }) => id === space.id);
    const next = saved ? valuesOf(saved) : values;
    setBase(next);
    reset(next);
    toast(t('admin.saved'));
  };
  return (
    <Form initial={base} onSubmit={submit}>
      <AskBeforeLeaving />
      <TextField name="name" label={t('admin.groups.name')} required length={LIMITS.spaceName} autoComplete="off" />
      <SlugField />
      <TextAreaField {...texts('description')} length={LIMITS.summary} rows={2} />
      <TextField {...texts('icon')} length={LIMITS.spaceIcon} autoComplete="off" />
      <GrantsField groups={groups} isDefault={space?.is_default ?? false} />
      <SubmitButton>
        {t(!space ? 'admin.spaces.create' : space.is_deleted ? 'admin.spaces.restore' : 'admin.save')}
      </SubmitButton>
    </Form>
  );
}
