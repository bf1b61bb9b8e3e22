import { DUPLICATE_REASON, keyOf, LIMITS, type Input } from '@askloom/sdk/contract';
import { isFailure, RadioField, TextAreaField, TextField } from '@askloom/sdk/ui';
import { useCall, useFormValues, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { Loaded } from '../../ui/loaded';
import { threadApi } from '../posts/thread-api';

interface ReasonFieldsProps {
  purpose: Input<'GET reasons'>;
  /** Of the form's two values: the reason, which starts at 0, and its text. */
  names: [reason: string, text: string];
}

/** The reasons on offer for an action, and a text for the one that needs it. */
export function ReasonFields({ purpose, names: [reasonName, textName] }: ReasonFieldsProps): ReactNode {
  const t = useTranslate();
  const call = useCall();
  const { origin } = new URL(useSiteInfo().general.site_url);
  const chosen = useFormValues<Record<string, unknown>>()[reasonName];

  const checkAddress = async (text: string): Promise<string | undefined> => {
    if (!/^https?:/i.test(text.trim()) || !URL.canParse(text)) return t('motive.bad_url');
    const url = new URL(text);
    if (![origin, location.origin].includes(url.origin)) return t('motive.other_site');
    const id = /\/questions\/(\w+)/.exec(url.pathname)?.[1] ?? '';
    if (!keyOf('question', id)) return t('motive.no_question');
    // Unlike reading the question, this counts no view.
    return call('GET question/link', { question_id: id, page_size: 1 }, { quiet: true }).then(
      () => undefined,
      (error) => (isFailure(error) && error.code === 404 ? t('motive.no_question') : undefined),
    );
  };
  return (
    <Loaded query={threadApi.useReasonsQuery(purpose)} part>
      {(reasons) => {
        const reason = reasons.find((one) => one.reason_type === chosen);
        const Text = reason?.content_type === 'textarea' ? TextAreaField : TextField;
        return (
          <>
            <RadioField
              name={reasonName}
              label={t('motive.label')}
              options={reasons.map((one) => ({ value: one.reason_type, label: one.name, help: one.description }))}
              missing={t('motive.missing')}
              autoFocus
            />
            {reason?.have_content && (
              <Text
                key={reason.reason_type}
                name={textName}
                label={reason.placeholder}
                required
                length={LIMITS.reasonText}
                check={reason.reason_type === DUPLICATE_REASON ? checkAddress : undefined}
              />
            )}
          </>
        );
      }}
    </Loaded>
  );
}
