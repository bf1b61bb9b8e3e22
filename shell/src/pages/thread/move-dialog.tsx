import type { QuestionDetail } from '@askloom/sdk/contract';
import { Alert, isFailure, useField, useNotices, useTranslate, useUser } from '@askloom/sdk/ui';
import { type ReactNode, useEffect } from 'react';
import { pickersApi } from '../../shared/pickers/pickers-api';
import { SpaceField, takesQuestions } from '../../shared/spaces/space-field';
import { spacesApi } from '../../shared/spaces/spaces-api';
import { FormDialog } from '../../ui/form-dialog';
import { Loaded } from '../../ui/loaded';

const kindOf = (question: QuestionDetail): string => (question.is_article ? 'article' : 'question');

function AskerWarning({ question, space }: { question: QuestionDetail; space: string }): ReactNode {
  const t = useTranslate();
  const { id, username, display_name: name, status } = question.user_info;
  const skip = useUser()?.id === id || status !== 'normal';
  const query = pickersApi.usePeopleSuggestionsQuery({ username, space }, { skip, refetchOnMountOrArgChange: true });
  const isShutOut = query.currentData?.every((reader) => reader.id !== id);
  return isShutOut && <Alert tone="warning">{t(`spaces.move.${kindOf(question)}.shuts_out`, { name })}</Alert>;
}

function Destination({ question }: { question: QuestionDetail }): ReactNode {
  const t = useTranslate();
  const { space: present } = question;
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
        const chosen = spaces.find(({ slug }) => slug === field.value);
        return (
          <>
            <SpaceField
              field={field}
              label={t('spaces.move.label')}
              spaces={spaces}
              chosen={chosen}
              onChoose={field.setValue}
              isArticle={question.is_article}
            />
            {chosen?.is_restricted && <AskerWarning question={question} space={chosen.slug} />}
          </>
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
    toast(t(`spaces.move.${kindOf(question)}.done`));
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
      <p>{t(`spaces.move.${kindOf(question)}.message`)}</p>
      <Destination question={question} />
    </FormDialog>
  );
}
