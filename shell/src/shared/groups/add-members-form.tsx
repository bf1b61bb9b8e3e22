import { LIMITS } from '@askloom/sdk/contract';
import { Alert, Form, type FormControls, SubmitButton, TextAreaField, useTranslate } from '@askloom/sdk/ui';
import { type ReactNode, useState } from 'react';
import { AskBeforeLeaving } from '../../runtime/ask-before-leaving';
import { PeopleField } from '../pickers/people-field';
import { useChangeMembers } from './use-change-members';

interface Values {
  people: string[];
  pasted: string;
}

const BLANK: Values = { people: [], pasted: '' };

/** What names nobody stays in the box, to be put right and sent again. */
export function AddMembersForm({ groupId }: { groupId: string }): ReactNode {
  const t = useTranslate();
  const change = useChangeMembers(groupId);
  const [outcome, setOutcome] = useState<{ added: number; unknown: number }>();

  const submit = async ({ people, pasted }: Values, { reset }: FormControls<Values>): Promise<void> => {
    setOutcome(undefined);
    const { added, unknown } = await change({ pasted: [...people, pasted].join('\n') });
    reset({ people: [], pasted: unknown.join('\n') });
    setOutcome({ added, unknown: unknown.length });
  };
  return (
    <Form initial={BLANK} onSubmit={submit}>
      <AskBeforeLeaving />
      <PeopleField
        name="people"
        label={t('groups.add.people')}
        help={t('groups.add.people_help')}
        max={LIMITS.groupChange.max}
      />
      <TextAreaField name="pasted" label={t('groups.add.pasted')} help={t('groups.add.pasted_help')} rows={3} />
      {outcome && (
        <Alert tone={outcome.added > 0 && outcome.unknown === 0 ? 'success' : 'warning'}>
          {outcome.added > 0 ? t('groups.add.added', { count: outcome.added }) : t('groups.add.nobody')}{' '}
          {outcome.unknown > 0 && t('groups.add.unknown', { count: outcome.unknown })}
        </Alert>
      )}
      <SubmitButton>{t('groups.add.action')}</SubmitButton>
    </Form>
  );
}
