import { UPLOAD_LIMITS, type CurrentUser } from '@askloom/sdk/contract';
import {
  Alert,
  Avatar,
  Button,
  fieldErrorsOf,
  isFailure,
  RadioField,
  Row,
  Stack,
  useField,
  useFormValues,
  useTranslate,
} from '@askloom/sdk/ui';
import { useRef, useState, type ReactNode } from 'react';
import { settingsApi } from '../../shared/account/settings-api';

const TYPES = ['default', 'gravatar', 'custom'] as const;

export interface AvatarValues {
  avatar: (typeof TYPES)[number];
  /** The address of a picture that was uploaded just now. */
  picture: string;
}

export function AvatarField({ user }: { user: CurrentUser }): ReactNode {
  const t = useTranslate();
  const { avatar: type } = useFormValues<AvatarValues>();
  const picture = useField<string>('picture');
  const [upload, { isLoading }] = settingsApi.useUploadAvatarMutation();
  const [problem, setProblem] = useState<string>();
  const picker = useRef<HTMLInputElement>(null);

  const send = async (file: File): Promise<void> => {
    if (file.size > UPLOAD_LIMITS.imageBytes) return setProblem(t('settings.profile.avatar.too_large'));
    const form = { source: 'avatar' as const, file };
    const { data: address, error } = await upload(form);
    setProblem(isFailure(error) ? (fieldErrorsOf(error)[0]?.error_msg ?? error.msg) : undefined);
    if (address) picture.setValue(address);
  };
  const stored = user.avatar.type === 'custom' ? user.avatar_url : user.avatar.custom;
  const shown = { default: '', gravatar: user.avatar.gravatar, custom: picture.value || stored }[type];

  return (
    <Row $gap={5}>
      <Avatar user={{ ...user, avatar: shown }} size={96} />
      <Stack $gap={2}>
        <RadioField
          name="avatar"
          label={t('settings.profile.avatar.label')}
          options={TYPES.map((value) => ({ value, label: t(`settings.profile.avatar.${value}`) }))}
        />
        {type === 'custom' && (
          <Button busy={isLoading} onClick={() => picker.current?.click()}>
            {t('settings.profile.avatar.upload')}
          </Button>
        )}
        <input
          ref={picker}
          type="file"
          accept="image/jpeg,image/png,image/webp,image/avif"
          hidden
          onChange={({ target }) => {
            if (target.files?.[0]) void send(target.files[0]);
            target.value = '';
          }}
        />
        {problem && <Alert tone="danger">{problem}</Alert>}
      </Stack>
    </Row>
  );
}
