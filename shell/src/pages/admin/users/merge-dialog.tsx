import type { Input, ManagedUser, Reply } from '@askloom/sdk/contract';
import { Alert, Avatar, Button, formatCount, Muted, RadioField, Row, Stack, TextField } from '@askloom/sdk/ui';
import { isFailure, Skeleton, useFormValues, useNotices, useTranslate } from '@askloom/sdk/ui';
import { useState, type ReactNode } from 'react';
import { useWithRecentLogin } from '../../../shared/account/log-in-again';
import { FormDialog } from '../../../ui/form-dialog';
import { useLocale } from '../../../ui/time';
import { adminApi, FRESH } from '../admin-api';
import { Facts } from '../facts';
import { Named } from '../named';
import type { UserDialogProps } from './user-dialogs';

export type MergePair = Input<'POST admin/user/merge'>;

const MOST_FOUND = 6;

function useNote(): (user: ManagedUser) => string {
  const t = useTranslate();
  const locale = useLocale();
  return (user) =>
    [
      user.e_mail || t('admin.users.filters.no_address'),
      t('admin.users.merge.rank', { rank: formatCount(user.rank, locale) }),
      ...(user.status === 'normal' ? [] : [t(`admin.users.filters.${user.status}`)]),
    ].join(' · ');
}

function Account({ user }: { user: ManagedUser }): ReactNode {
  return (
    <Named picture={<Avatar user={user} size={32} />} note={useNote()(user)}>
      <bdi>{user.display_name}</bdi>{' '}
      <Muted>
        <bdi>@{user.username}</bdi>
      </Muted>
    </Named>
  );
}

function Consequences({ preview }: { preview: Reply<'POST admin/user/merge/preview'> }): ReactNode {
  const t = useTranslate();
  const { merged, kept, questions, answers, comments, votes, dropped_votes: dropped } = preview;
  const facts: [string, ReactNode][] = [
    [t('admin.users.merge.closed'), <Account key="merged" user={merged} />],
    [t('admin.users.merge.kept'), <Account key="kept" user={kept} />],
    [t('admin.users.merge.moves'), t('admin.users.merge.counts', { questions, answers, comments, votes })],
    [t('admin.users.profile.email'), preview.e_mail || '–'],
  ];
  return (
    <>
      <Facts facts={facts} />
      {dropped > 0 && <p>{t('admin.users.merge.dropped', { count: dropped })}</p>}
      {preview.role_id !== kept.role_id && (
        <Alert tone="warning">{t('admin.users.merge.role', { username: kept.username, role: merged.role_name })}</Alert>
      )}
      {preview.is_unproven && <Alert tone="warning">{t('admin.users.merge.unproven')}</Alert>}
      <p>{t('admin.users.merge.message')}</p>
      <TextField
        name="username"
        label={t('admin.users.erase.confirm', { username: merged.username })}
        required
        autoComplete="off"
        check={(typed) =>
          typed.trim().replace(/^@/, '').toLowerCase() === merged.username ? undefined : t('admin.users.erase.mismatch')
        }
      />
    </>
  );
}

interface MergePreviewProps {
  pair: MergePair;
  onMerged?: () => void;
  onClose: () => void;
}

export function MergePreviewDialog({ pair: first, onMerged, onClose }: MergePreviewProps): ReactNode {
  const t = useTranslate();
  const { toast } = useNotices();
  const withRecentLogin = useWithRecentLogin();
  const [pair, setPair] = useState(first);
  const [merge] = adminApi.useMergeUsersMutation();
  const { currentData: preview, error } = adminApi.useMergePreviewQuery(pair, FRESH);
  const submit = async (): Promise<boolean> => {
    if (!preview || (await withRecentLogin(() => merge(pair).unwrap())) === undefined) return false;
    toast(t('admin.users.merge.done'));
    onMerged?.();
    return true;
  };
  return (
    <FormDialog
      title={t('admin.users.merge.confirm')}
      action={t('admin.users.merge.submit')}
      destructive
      initial={{ username: '' }}
      onSubmit={submit}
      onClose={onClose}
    >
      <Row>
        <Button onClick={() => setPair({ user_id: pair.into_user_id, into_user_id: pair.user_id })}>
          {t('admin.users.merge.swap')}
        </Button>
      </Row>
      {isFailure(error) ? (
        <Alert tone="danger">{error.msg}</Alert>
      ) : preview ? (
        <Consequences preview={preview} />
      ) : (
        <Skeleton />
      )}
    </FormDialog>
  );
}

function OtherAccount({ user }: { user: ManagedUser }): ReactNode {
  const t = useTranslate();
  const noteOf = useNote();
  const query = useFormValues<{ query: string }>().query.trim().slice(0, 100);
  const { data } = adminApi.useUsersQuery({ query, page_size: MOST_FOUND }, FRESH);
  const options = (data?.list ?? [])
    .filter(({ user_id: id, is_bot: isBot }) => id !== user.user_id && !isBot)
    .map((one) => ({ value: one.user_id, label: `${one.display_name} @${one.username}`, help: noteOf(one) }));
  return (
    <Stack $gap={1}>
      <RadioField
        name="other"
        label={t('admin.users.merge.other')}
        options={options}
        missing={t('admin.users.merge.missing')}
      />
      {data && options.length === 0 && <Muted>{t('admin.users.none')}</Muted>}
    </Stack>
  );
}

export function MergeDialog({ user, onClose }: UserDialogProps): ReactNode {
  const t = useTranslate();
  const [pair, setPair] = useState<MergePair>();
  if (pair) return <MergePreviewDialog pair={pair} onClose={onClose} />;
  const choose = ({ other }: { other: string }): false => {
    setPair({ user_id: user.user_id, into_user_id: other });
    return false;
  };
  return (
    <FormDialog
      title={t('admin.users.merge.title', { name: user.display_name })}
      action={t('admin.users.add.preview')}
      initial={{ query: user.display_name, other: '' }}
      onSubmit={choose}
      onClose={onClose}
    >
      <TextField name="query" label={t('admin.users.search')} autoComplete="off" autoFocus />
      <OtherAccount user={user} />
    </FormDialog>
  );
}
