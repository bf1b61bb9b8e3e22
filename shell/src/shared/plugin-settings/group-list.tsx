import type { PluginField, SettingValues } from '@askloom/sdk/contract';
import { Button, Card, Field, Stack, useTranslate } from '@askloom/sdk/ui';
import { Plus } from 'lucide-react';
import { createContext, useContext, useEffect, useId, useRef, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { CONTROLS, type ControlProps } from './controls';

export const valuesOf = (fields: PluginField[]): SettingValues =>
  Object.fromEntries(fields.filter(({ type }) => CONTROLS[type]).map(({ name, value }) => [name, value]));

/** What the server had against a field of a group. It holds for as long as the field has that value. */
export interface GroupProblem {
  /** As in `providers.0.name`. */
  path: string;
  value: unknown;
  message: string;
}

/** The form kit knows a list as one field, so the problems inside one travel beside it. */
export const GroupProblems = createContext<GroupProblem[]>([]);

function Member({ path, ...props }: Omit<ControlProps, 'attributes'> & { path: string }): ReactNode {
  const id = useId();
  const { type, title, description } = props.field;
  const Control = CONTROLS[type];
  const problems = useContext(GroupProblems);
  const error = problems.find((problem) => problem.path === path && problem.value === props.value)?.message;
  useEffect(() => {
    if (problems[0]?.path !== path) return;
    const control = document.getElementById(id);
    control?.focus({ preventScroll: true });
    control?.scrollIntoView({ block: 'center' });
  }, [problems, path, id]);

  const attributes = { id, 'aria-invalid': error !== undefined, 'aria-describedby': `${id}-note` };
  return (
    <Field
      field={{ error, control: { ...attributes, name: path, ref: () => undefined } }}
      label={title}
      help={description}
    >
      {Control && <Control {...props} attributes={attributes} />}
    </Field>
  );
}

/** A setting that is a list of groups, such as providers that each have an address and a secret. */
export function GroupList({ field, value, onChange, attributes }: ControlProps): ReactNode {
  const t = useTranslate();
  const groups = value as SettingValues[];
  const members = field.item_fields ?? [];
  const list = useRef<HTMLDivElement>(null);
  const add = (): void => {
    flushSync(() => onChange([...groups, valuesOf(members)]));
    // The new group comes before the button, where the Tab key would not lead.
    list.current?.children[groups.length]?.querySelector<HTMLElement>('input, select, textarea')?.focus();
  };
  return (
    <Stack {...attributes} ref={list} role="group" aria-label={field.title} $gap={2}>
      {groups.map((group, index) => (
        <Card key={index}>
          <Stack $gap={3}>
            {members.map((member) => (
              <Member
                key={member.name}
                path={`${field.name}.${index}.${member.name}`}
                field={member}
                value={group[member.name]}
                onChange={(changed) => onChange(groups.with(index, { ...group, [member.name]: changed }))}
              />
            ))}
            <Button onClick={() => onChange(groups.toSpliced(index, 1))}>{t('plugin_settings.remove')}</Button>
          </Stack>
        </Card>
      ))}
      <Button onClick={add}>
        <Plus size={16} aria-hidden />
        {t('plugin_settings.add')}
      </Button>
    </Stack>
  );
}
