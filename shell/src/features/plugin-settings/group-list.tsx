import type { PluginField, SettingValues } from '@askloom/sdk/contract';
import { Button, Card, Muted, Stack, useTranslate } from '@askloom/sdk/ui';
import { Plus } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import { CONTROLS, type ControlProps } from './controls';

export const valuesOf = (fields: PluginField[]): SettingValues =>
  Object.fromEntries(fields.filter(({ type }) => CONTROLS[type]).map(({ name, value }) => [name, value]));

function Member(props: Omit<ControlProps, 'attributes'>): ReactNode {
  const id = useId();
  const { type, title, description } = props.field;
  const Control = CONTROLS[type];
  return (
    <Stack $gap={1}>
      <label htmlFor={id}>{title}</label>
      {Control && <Control {...props} attributes={{ id }} />}
      {description && <Muted>{description}</Muted>}
    </Stack>
  );
}

/** A setting that is a list of groups, such as providers that each have an address and a secret. */
export function GroupList({ field, value, onChange, attributes }: ControlProps): ReactNode {
  const t = useTranslate();
  const groups = value as SettingValues[];
  const members = field.item_fields ?? [];
  return (
    <Stack {...attributes} role="group" aria-label={field.title} $gap={2}>
      {groups.map((group, index) => (
        <Card key={index}>
          <Stack $gap={3}>
            {members.map((member) => (
              <Member
                key={member.name}
                field={member}
                value={group[member.name]}
                onChange={(changed) => onChange(groups.with(index, { ...group, [member.name]: changed }))}
              />
            ))}
            <Button onClick={() => onChange(groups.toSpliced(index, 1))}>{t('plugin_settings.remove')}</Button>
          </Stack>
        </Card>
      ))}
      <Button onClick={() => onChange([...groups, valuesOf(members)])}>
        <Plus size={16} aria-hidden />
        {t('plugin_settings.add')}
      </Button>
    </Stack>
  );
}
