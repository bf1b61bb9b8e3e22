import { type GroupJoining, type Input, LIMITS, type ManagedGroup, type Reply } from '@askloom/sdk/contract';
import { Form, type FormControls, RadioField, SelectField, SubmitButton, TextAreaField } from '@askloom/sdk/ui';
import { TextField, useNotices, useTranslate } from '@askloom/sdk/ui';
import { type ReactNode, useState } from 'react';
import { AskBeforeLeaving } from '../../../runtime/ask-before-leaving';
import { useRoute } from '../../../runtime/route';
import { accessApi } from '../access-api';
import { changesFrom } from '../changes-from';
import { useFieldTexts } from '../settings/settings-page';
import { useGrantedSpaces } from './use-granted-spaces';

const JOININGS: GroupJoining[] = ['closed', 'request', 'open'];

type Values = Record<'name' | 'handle' | 'description' | 'domains' | 'provider' | 'provider_groups', string> & {
  joining: GroupJoining;
};

function valuesOf(group?: ManagedGroup): Values {
  const { name = '', handle = '', description = '', joining = 'closed', provider = '' } = group ?? {};
  const [domains = '', providerGroups = ''] = [group?.domains.join('\n'), group?.provider_groups.join('\n')];
  return { name, handle, description, joining, domains, provider, provider_groups: providerGroups };
}

const partsOf = (text: string, separator: RegExp): string[] =>
  text
    .split(separator)
    .map((part) => part.trim())
    .filter(Boolean);

/** A provider's names for its groups may have commas and spaces in them, as LDAP's do. */
const inputOf = (values: Values): Input<'POST admin/group'> => ({
  ...values,
  handle: values.handle.trim().replace(/^@/, '') || undefined,
  domains: partsOf(values.domains, /[\s,;，]/),
  provider_groups: partsOf(values.provider_groups, /\n/),
});

/** Asks before a group that reads restricted spaces is opened to every member. */
function useAgreesToOpen(): (group: ManagedGroup) => Promise<boolean> {
  const t = useTranslate();
  const { ask } = useNotices();
  const spacesOf = useGrantedSpaces();
  return async ({ id, name }) => {
    const names = (await spacesOf(id)).filter((space) => space.is_restricted).map((space) => space.name);
    if (names.length === 0) return true;
    return ask({
      title: t('admin.spaces.opening.title', { name }),
      message: t('admin.groups.opening.message', { names: names.join(t('spaces.audience.comma')) }),
      action: t('admin.groups.opening.action'),
      destructive: true,
    });
  };
}

interface GroupFormProps {
  /** Absent for a new one. */
  group?: ManagedGroup;
  providers: Reply<'GET admin/groups'>['providers'];
  reread: () => Promise<{ data?: Reply<'GET admin/groups'> }>;
}

export function GroupForm({ group, providers, reread }: GroupFormProps): ReactNode {
  const t = useTranslate();
  const texts = useFieldTexts('groups.form');
  const { toast } = useNotices();
  const { navigate } = useRoute();
  const agreesToOpen = useAgreesToOpen();
  const [create] = accessApi.useCreateGroupMutation();
  const [edit] = accessApi.useEditGroupMutation();
  const [base, setBase] = useState(() => valuesOf(group));

  const submit = async (values: Values, { reset }: FormControls<Values>): Promise<void> => {
    if (!group) {
      const { id } = await create(inputOf(values)).unwrap();
      await reread();
      toast(t('admin.groups.created'));
      return navigate(`/admin/groups/${id}`, { replace: true });
    }
    const changes = changesFrom(inputOf(base), inputOf(values));
    if (changes.joining === 'open' && !(await agreesToOpen(group))) return;
    await edit({ id: group.id, ...changes }).unwrap();
    const saved = (await reread()).data?.list.find(({ id }) => id === group.id);
    const next = saved ? valuesOf(saved) : values;
    setBase(next);
    reset(next);
    toast(t('admin.saved'));
  };

  // A provider that is switched off still shows, or the list would seem to say "any".
  const gone = base.provider && !providers.some(({ key }) => key === base.provider) ? [base.provider] : [];
  const providerOptions = [
    { value: '', label: t('admin.groups.any_provider') },
    ...providers.map(({ key, label }) => ({ value: key, label })),
    ...gone.map((key) => ({ value: key, label: key })),
  ];
  return (
    <Form initial={base} onSubmit={submit}>
      <AskBeforeLeaving />
      <TextField name="name" label={t('admin.groups.name')} required length={LIMITS.groupName} autoComplete="off" />
      <TextField {...texts('handle')} required={group !== undefined} autoComplete="off" autoCapitalize="none" />
      <TextAreaField {...texts('description')} length={LIMITS.summary} rows={2} />
      <RadioField
        name="joining"
        label={t('admin.groups.joining')}
        options={JOININGS.map((value) => ({
          value,
          label: t(`groups.joining.${value}.label`),
          help: t(`groups.joining.${value}.help`),
        }))}
      />
      <TextAreaField {...texts('domains')} rows={2} placeholder="example.com" />
      <SelectField {...texts('provider')} options={providerOptions} />
      <TextAreaField {...texts('provider_groups')} rows={2} />
      <SubmitButton>{t(group ? 'admin.save' : 'admin.groups.create')}</SubmitButton>
    </Form>
  );
}
