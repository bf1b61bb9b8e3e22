import { DUPLICATE_REASON, LIMITS, type Input } from '@askloom/sdk/contract';
import { RadioField, TextAreaField, TextField, useFormValues, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { Loaded } from '../errors/loaded';
import { threadApi } from './thread-api';

interface MotiveFieldsProps {
  occasion: Input<'GET reasons'>;
  /** Of the form's two values: the reason, which starts at 0, and its text. */
  names: [reason: string, text: string];
}

/** The reasons on offer for an action, and a text for the one that needs it. */
export function MotiveFields({ occasion, names: [reasonName, textName] }: MotiveFieldsProps): ReactNode {
  const t = useTranslate();
  const { origin } = new URL(useSiteInfo().general.site_url);
  const chosen = useFormValues<Record<string, unknown>>()[reasonName];

  const checkAddress = (text: string): string | undefined => {
    if (!/^https?:/i.test(text.trim()) || !URL.canParse(text)) return t('motive.bad_url');
    return [origin, location.origin].includes(new URL(text).origin) ? undefined : t('motive.other_site');
  };
  return (
    <Loaded query={threadApi.useMotivesQuery(occasion)} part>
      {(motives) => {
        const motive = motives.find((one) => one.reason_type === chosen);
        const Text = motive?.content_type === 'textarea' ? TextAreaField : TextField;
        return (
          <>
            <RadioField
              name={reasonName}
              label={t('motive.label')}
              options={motives.map((one) => ({ value: one.reason_type, label: one.name, help: one.description }))}
              missing={t('motive.missing')}
            />
            {motive?.have_content && (
              <Text
                key={motive.reason_type}
                name={textName}
                label={motive.placeholder}
                required
                length={LIMITS.reasonText}
                check={motive.reason_type === DUPLICATE_REASON ? checkAddress : undefined}
              />
            )}
          </>
        );
      }}
    </Loaded>
  );
}
