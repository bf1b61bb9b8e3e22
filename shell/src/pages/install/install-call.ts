import type { CallName, InputArguments, Reply } from '@askloom/sdk/contract';
import { useTranslate } from '@askloom/sdk/ui';
import { useCallback } from 'react';
import { useTranslation } from 'react-i18next';
import { httpTransport } from '../../runtime/transport';

/** The address that the wizard was reached at, which is the best guess at the site's. */
export const REACHED_AT = location.origin + location.pathname.replace(/\/install\/?$/, '');

const transport = httpTransport(REACHED_AT);

const token = new URLSearchParams(location.search).get('token') ?? '';

export type InstallCall = <Name extends CallName>(name: Name, ...input: InputArguments<Name>) => Promise<Reply<Name>>;

/** The wizard has no store, so its calls go straight out. They reject with a `Failure`. */
export function useInstallCall(): InstallCall {
  const t = useTranslate();
  const { language } = useTranslation().i18n;
  return useCallback<InstallCall>(
    async (name, ...[input]) => {
      const envelope = await transport(name, input as object | undefined, { token, language });
      if (envelope.code === 200) return envelope.data as Reply<typeof name>;
      throw Object.assign(new Error(envelope.reason), envelope, { msg: envelope.msg || t('errors.no_reply') });
    },
    [t, language],
  );
}
