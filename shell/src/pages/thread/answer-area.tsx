import { POST_STATUS, questionPath, type QuestionDetail } from '@askloom/sdk/contract';
import { Alert, Link, useSiteInfo, useTranslate, useUser } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { PATHS } from '../../runtime/paths';
import { Interactive } from '../../runtime/hydration';
import { useDenialReason } from '../../shared/posts/use-denial-reason';
import { AnswerForm } from './lazy-forms';
import { UnsentAnswer } from './unsent-answer';
import { useIsReadOnly } from './use-read-only';

/** Says why this viewer may not answer, if they may not. */
function useBar(question: QuestionDetail): ReactNode {
  const t = useTranslate();
  const user = useUser();
  const { site_write: rules, site_seo: seo } = useSiteInfo();
  const denialReason = useDenialReason('answer.add');
  const isReadOnly = useIsReadOnly(question);

  const notice = (key: string, to: string): ReactNode => (
    <Alert>
      {t(`thread.${key}.message`)} <Link to={to}>{t(`thread.${key}.link`)}</Link>
    </Alert>
  );
  if (isReadOnly) return <Alert>{t('thread.read_only.message')}</Alert>;
  if (question.status !== POST_STATUS.normal) return <Alert>{t('thread.not_open')}</Alert>;
  if (!user) return notice('visitor', PATHS.login);
  if (user.status !== 'normal') return notice('inactive', PATHS.inactive);
  if (question.answered && rules.restrict_answer)
    return notice('answered', questionPath(seo.permalink, question, question.first_answer_id));
  return denialReason && <Alert tone="warning">{denialReason}</Alert>;
}

/** The form for an answer, or the reason why this viewer gets none. */
export function AnswerArea({ question }: { question: QuestionDetail }): ReactNode {
  const user = useUser();
  const bar = useBar(question);
  if (bar || !user) {
    return (
      <>
        {bar}
        <UnsentAnswer questionId={question.id} />
      </>
    );
  }
  return (
    <Interactive>
      <AnswerForm key={question.id} question={question} />
    </Interactive>
  );
}
