import type { Reply } from '@askloom/sdk/contract';
import { Alert, Muted, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { CandidateField } from './candidate-field';
import { PreviewTable } from './preview-table';

export type PreviewedUsers = Reply<'POST admin/users/preview'>;

/** The accounts as the site has read them, before any exists. The form's `chosen` says who a namesake is. */
export function UsersPreview({ users }: { users: PreviewedUsers }): ReactNode {
  const t = useTranslate();
  const others = [
    { value: '', label: t('admin.users.candidate.choose') },
    { value: '0', label: t('admin.users.add.someone_new') },
  ];
  return (
    <>
      <p>{t('admin.users.add.check', { count: users.length })}</p>
      {users.some(({ namesakes }) => namesakes) && <Alert tone="warning">{t('admin.users.add.namesakes')}</Alert>}
      <PreviewTable
        titles={[t('admin.users.profile.name'), t('admin.users.profile.email')]}
        rows={users}
        isInDoubt={({ namesakes }) => namesakes !== undefined}
        cellsOf={({ display_name: name, username, email, namesakes }, index) => (
          <>
            <td>
              <bdi>{name}</bdi>
              {namesakes ? (
                <CandidateField name={`chosen.${index}`} members={namesakes} others={others} />
              ) : (
                <Muted as="div">
                  <bdi>@{username}</bdi>
                </Muted>
              )}
            </td>
            <td>{email}</td>
          </>
        )}
      />
    </>
  );
}
