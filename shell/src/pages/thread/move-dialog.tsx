import type { QuestionDetail } from '@askloom/sdk/contract';
import { isFailure, useField, useNotices, useTranslate } from '@askloom/sdk/ui';
import { type ReactNode, useEffect } from 'react';
import { SpaceField, takesQuestions } from '../../shared/spaces/space-field';
import { spacesApi } from '../../shared/spaces/spaces-api';
import { FormDialog } from '../../ui/form-dialog';
import { Loaded } from '../../ui/loaded';

function Destination({ question: { space: present } }: { question: QuestionDetail }): ReactNode {
  const t = useTranslate();
  const field = useField<string>('space', (slug) => (slug ? undefined : t('spaces.choose.missing')));
  const query = spacesApi.useSpacesQuery(undefined, { refetchOnMountOrArgChange: true });
  // The dialog may have opened before there was a list to give the focus to.
  const [isLoaded, { id }] = [query.currentData !== undefined, field.control];
  useEffect(() => document.getElementById(id)?.focus(), [isLoaded, id]);
  return (
    <Loaded query={query} part>
      {(all) => {
        const others = all.filter((space) => (present ? space.slug !== present.slug : !space.is_default));
        const spaces = others.filter(takesQuestions);
        return (
          <SpaceField
            field={field}
            label={t('spaces.move.label')}
            spaces={spaces}
            chosen={spaces.find(({ slug }) => slug === field.value)}
            onChoose={field.setValue}
          />
        );
      }}
    </Loaded>
  );
}

export function MoveDialog({ question, onClose }: { question: QuestionDetail; onClose: () => void }): ReactNode {
  const t = useTranslate();
  const { ask, toast } = useNotices();
  const [move] = spacesApi.useMoveQuestionMutation();

  const submit = async ({ space }: { space: string }): Promise<boolean> => {
    try {
      await move({ id: question.id, space }).unwrap();
    } catch (error) {
      if (!isFailure(error) || error.reason !== 'error.space.widens') throw error;
      const [title, action] = [t('spaces.move.widens'), t('spaces.move.anyway')];
      if (!(await ask({ title, message: error.msg, action, destructive: true }))) return false;
      await move({ id: question.id, space, confirm_widening: true }).unwrap();
    }
    toast(t('spaces.move.done'));
    return true;
  };
  return (
    <FormDialog
      title={t('thread.move')}
      action={t('spaces.move.action')}
      initial={{ space: '' }}
      onSubmit={submit}
      onClose={onClose}
    >
      <p>{t('spaces.move.message')}</p>
      <Destination question={question} />
    </FormDialog>
  );
}
