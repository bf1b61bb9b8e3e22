import type { Grants } from '@askloom/sdk/contract';
import { isFailure, Muted, Stack, useNotices, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';

const List = styled.ul`
  margin: 0;
  padding-inline-start: 1.2em;
`;

export function GrantList({ permissions, origins }: Grants): ReactNode {
  const t = useTranslate();
  if (permissions.length + origins.length === 0) return <p>{t('admin.plugins.permission.none')}</p>;
  return (
    <List>
      {permissions.map((permission) => (
        <li key={permission}>{t(`admin.plugins.permission.${permission}`)}</li>
      ))}
      {origins.map((origin) => (
        <li key={origin}>{t('admin.plugins.permission.origin', { origin })}</li>
      ))}
    </List>
  );
}

export function Consent({ intro, ...grants }: Grants & { intro: string }): ReactNode {
  return (
    <Stack $gap={3}>
      {grants.permissions.length + grants.origins.length > 0 && <p>{intro}</p>}
      <GrantList {...grants} />
      <Muted>{useTranslate()('admin.plugins.trust')}</Muted>
    </Stack>
  );
}

/** Runs a change of version. If that version wants more than the running one, asks, and runs it again with the answer. */
export function useWithConsent(): <Result>(
  change: (accept?: string) => Promise<Result>,
) => Promise<Result | undefined> {
  const t = useTranslate();
  const { ask } = useNotices();
  return async (change) => {
    try {
      return await change();
    } catch (error) {
      if (!isFailure(error) || error.reason !== 'error.plugin.consent_required') throw error;
      const { permissions, origins } = error.data as Grants;
      const message = <Consent intro={t('admin.plugins.more.intro')} permissions={permissions} origins={origins} />;
      const agreed = await ask({
        title: t('admin.plugins.more.title'),
        message,
        action: t('admin.plugins.more.action'),
      });
      return agreed ? change([...permissions, ...origins].join()) : undefined;
    }
  };
}
