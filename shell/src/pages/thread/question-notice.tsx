import { questionPath, type QuestionNotice as Notice } from '@askloom/sdk/contract';
import { Alert, Link, Muted, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { Time } from '../../ui/time';

function Note({ notice: { msg, duplicate_of: original } }: { notice: Notice }): ReactNode {
  const { permalink } = useSiteInfo().site_seo;
  if (original)
    return (
      <Link to={questionPath(permalink, original)} dir="auto">
        {original.title}
      </Link>
    );
  return /^https?:\/\/\S+$/i.test(msg) ? <a href={msg}>{msg}</a> : msg;
}

export function QuestionNotice({ notice }: { notice: Notice }): ReactNode {
  const { level, type, description, msg, time } = notice;
  const t = useTranslate();
  if (level !== 'info') return <Alert tone={level === 'danger' ? 'danger' : 'warning'}>{msg}</Alert>;
  return (
    <Alert>
      <p>
        <b>{t('thread.closed_as', { reason: type })}</b> {description}{' '}
        {time > 0 && (
          <Muted>
            <Time at={time} />
          </Muted>
        )}
      </p>
      {msg && (
        <p dir="auto">
          <Note notice={notice} />
        </p>
      )}
    </Alert>
  );
}
