import type { QuestionNotice as Notice } from '@askloom/sdk/contract';
import { Alert, Muted, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { Time } from '../frame/time';

export function QuestionNotice({ notice: { level, type, description, msg, time } }: { notice: Notice }): ReactNode {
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
      {msg && <p dir="auto">{/^https?:\/\/\S+$/i.test(msg) ? <a href={msg}>{msg}</a> : msg}</p>}
    </Alert>
  );
}
