import type { CaptchaAction } from '@askloom/sdk/contract';
import { Alert, Button, Dialog, Form, Row, Stack, SubmitButton, TextField, useTranslate } from '@askloom/sdk/ui';
import { useEffect, useState, type ReactNode } from 'react';
import { api, read, type CaptchaSolution } from '../../runtime/api';
import { Slot, useRemotesInSlot } from '../../plugins/slot';
import { Loaded } from '../../ui/loaded';

const captchaApi = api.injectEndpoints({
  endpoints: (build) => ({ challenge: read(build, 'GET user/action/record', { tags: [], quiet: true }) }),
});

export interface CaptchaRequest {
  action: CaptchaAction;
  /** A code was sent for this call already, and was refused. */
  again: boolean;
}

/** For a plugin without a widget of its own. */
function ImageChallenge({
  image,
  onSolved,
  onAnother,
}: {
  image: string;
  onSolved: (code: string) => void;
  onAnother: () => void;
}): ReactNode {
  const t = useTranslate();
  return (
    <Form initial={{ code: '' }} onSubmit={({ code }) => onSolved(code)}>
      <Row>
        <img src={image} alt={t('captcha.image')} />
        <Button onClick={onAnother}>{t('captcha.another')}</Button>
      </Row>
      <TextField
        name="code"
        label={t('captcha.code')}
        required
        autoFocus
        autoComplete="off"
        autoCapitalize="off"
        autoCorrect="off"
        spellCheck={false}
      />
      <SubmitButton>{t('captcha.submit')}</SubmitButton>
    </Form>
  );
}

export function CaptchaDialog({
  action,
  again,
  onDone,
}: CaptchaRequest & { onDone: (solution?: CaptchaSolution) => void }): ReactNode {
  const t = useTranslate();
  const hasWidget = useRemotesInSlot('captcha').length > 0;
  const [wasWrong, setWasWrong] = useState(again);

  // A lazy query starts out empty. A plain one would first show what the last dialog left in the cache.
  const [load, query] = captchaApi.useLazyChallengeQuery();
  useEffect(() => void load({ action }), [load, action]);
  const showAnother = (): void => {
    setWasWrong(false);
    void load({ action });
  };
  const currentData = query.isFetching || query.isError ? undefined : query.currentData;
  const fresh = { ...query, currentData, refetch: showAnother };

  // The need can pass between the refusal and this read, and the call then goes again without a code.
  const hasPassed = currentData?.verify === false;
  useEffect(() => void (hasPassed && onDone({})), [hasPassed, onDone]);

  return (
    <Dialog title={t('captcha.title')} onClose={() => onDone()}>
      <Stack>
        {wasWrong && <Alert tone="danger">{t('captcha.wrong')}</Alert>}
        <Loaded query={fresh} part>
          {({ verify, captcha_id: id, captcha_img: challenge }) => {
            const onSolved = (code: string): void => onDone({ captcha_id: id, captcha_code: code });
            if (!verify) return null;
            return hasWidget ? (
              <Slot name="captcha" essential props={{ challenge, onSolved }} />
            ) : (
              <ImageChallenge image={challenge} onSolved={onSolved} onAnother={showAnother} />
            );
          }}
        </Loaded>
      </Stack>
    </Dialog>
  );
}
