import { LIMITS, type ManagedGroup, SPACE_LEVELS, type SpaceLevel } from '@askloom/sdk/contract';
import { Alert, Button, controlStyle, Muted, Stack, useField, useTranslate } from '@askloom/sdk/ui';
import { Plus, X } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { flushSync } from 'react-dom';
import { styled } from 'styled-components';
import { Audience } from '../../../shared/spaces/audience';
import { Facts } from '../facts';
import { builtInNameOf } from '../groups/built-in';
import type { Grant } from './grants';

const Box = styled(Stack)`
  margin: 0;
  padding: 0;
  border: 0;

  legend {
    margin-block-end: var(--space-2);
    padding: 0;
    font-weight: 600;
  }
  dl {
    gap: var(--space-1) var(--space-3);
    font-size: var(--text-small);
  }
`;

const Line = styled.div`
  display: grid;
  grid-template-columns: minmax(0, 3fr) minmax(7.5rem, 2fr) 36px;
  gap: var(--space-2);

  select {
    ${controlStyle}
  }
  select:disabled {
    background: var(--surface-sunken);
  }
`;

const isEveryone = (groupId: string): boolean => builtInNameOf(groupId) === 'everyone';

interface GrantRowProps {
  grant: Grant;
  /** Those that it may name. */
  groups: ManagedGroup[];
  isFixed: boolean;
  /** Without a grant, it is removed. */
  onChange: (grant?: Grant) => void;
}

function GrantRow({ grant, groups, isFixed, onChange }: GrantRowProps): ReactNode {
  const t = useTranslate();
  const name = groups.find(({ id }) => id === grant.group_id)?.name ?? t('admin.spaces.grants.unchosen');
  const levels = SPACE_LEVELS.filter((level) => level !== 'moderate' || !isEveryone(grant.group_id));
  const chooseGroup = (id: string): void =>
    onChange({ group_id: id, level: isEveryone(id) && grant.level === 'moderate' ? 'ask' : grant.level });
  return (
    <Line data-grant>
      <select
        aria-label={t('admin.spaces.grants.group')}
        disabled={isFixed}
        value={grant.group_id}
        onChange={({ target }) => chooseGroup(target.value)}
      >
        {!grant.group_id && <option value="">{t('admin.spaces.grants.choose')}</option>}
        {groups.map((group) => (
          <option key={group.id} value={group.id} dir="auto">
            {group.is_built_in ? t('admin.spaces.grants.built_in', { name: group.name }) : group.name}
          </option>
        ))}
      </select>
      <select
        aria-label={t('admin.spaces.grants.level_of', { name })}
        disabled={isFixed}
        value={grant.level}
        onChange={({ target }) => onChange({ ...grant, level: target.value as SpaceLevel })}
      >
        {levels.map((level) => (
          <option key={level} value={level}>
            {t(`admin.spaces.level.${level}.label`)}
          </option>
        ))}
      </select>
      {!isFixed && (
        <Button variant="plain" aria-label={t('pickers.remove', { name })} onClick={() => onChange()}>
          <X size={18} aria-hidden />
        </Button>
      )}
    </Line>
  );
}

/** The groups that a space lets in, each with its level. It says what they add up to as they are changed. */
export function GrantsField({ groups, isDefault }: { groups: ManagedGroup[]; isDefault: boolean }): ReactNode {
  const t = useTranslate();
  const rows = useRef<HTMLDivElement>(null);
  const {
    value: grants,
    setValue,
    error,
    control,
  } = useField<Grant[]>('grants', (all) =>
    all.some((grant) => !grant.group_id) ? t('admin.spaces.grants.missing') : undefined,
  );
  const { id: buttonId, ref: buttonRef, 'aria-describedby': noteId } = control;
  const isGranted = ({ id }: ManagedGroup): boolean => grants.some((grant) => grant.group_id === id);
  const granted = groups.filter(isGranted);

  const add = (): void => {
    flushSync(() => setValue([...grants, { group_id: '', level: 'ask' }]));
    rows.current?.lastElementChild?.querySelector('select')?.focus();
  };
  const change = (index: number, grant?: Grant): void => {
    setValue(grant ? grants.with(index, grant) : grants.toSpliced(index, 1));
    if (!grant) document.getElementById(buttonId)?.focus();
  };
  return (
    <Box as="fieldset" $gap={3} aria-describedby={noteId}>
      <legend>{t('admin.spaces.grants.title')}</legend>
      <Stack ref={rows} $gap={2} hidden={grants.length === 0}>
        {grants.map((grant, index) => (
          <GrantRow
            key={index}
            grant={grant}
            // The default space already has both of its fixed groups, so no other row can name them.
            groups={groups.filter((group) => group.id === grant.group_id || !isGranted(group))}
            isFixed={isDefault && (isEveryone(grant.group_id) || builtInNameOf(grant.group_id) === 'staff')}
            onChange={(changed) => change(index, changed)}
          />
        ))}
      </Stack>
      <Button id={buttonId} ref={buttonRef} disabled={grants.length >= LIMITS.grantsPerSpace.max} onClick={add}>
        <Plus size={16} aria-hidden />
        {t('admin.spaces.grants.add')}
      </Button>
      <Stack id={noteId} $gap={2}>
        {error && <Alert tone="danger">{error}</Alert>}
        <p aria-live="polite">
          <Audience space={{ is_restricted: !granted.some(({ id }) => isEveryone(id)), readers: granted }} of="space" />
        </p>
      </Stack>
      <Facts
        facts={SPACE_LEVELS.map((level) => [
          t(`admin.spaces.level.${level}.label`),
          t(`admin.spaces.level.${level}.help`),
        ])}
      />
      <Muted as="p">{t(isDefault ? 'admin.spaces.grants.default_help' : 'admin.spaces.grants.help')}</Muted>
    </Box>
  );
}
