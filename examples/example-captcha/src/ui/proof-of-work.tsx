import { Alert, Stack, useTranslate, type SlotProps } from '@askloom/sdk/ui';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { solve } from './solve';

const Progress = styled.progress`
  inline-size: 100%;
`;

function Solver({ challenge, onSolved }: SlotProps['captcha']): ReactNode {
  const t = useTranslate();
  const [percent, setPercent] = useState(0);
  const [hasFailed, setHasFailed] = useState(false);
  const finish = useEffectEvent((code?: string) => (code ? onSolved(code) : setHasFailed(true)));

  useEffect(() => {
    const controller = new AbortController();
    void solve(challenge, controller, setPercent)
      .catch(reportError)
      .then((code) => controller.signal.aborted || finish(code ?? undefined));
    return () => controller.abort();
  }, [challenge]);

  if (hasFailed) return <Alert tone="danger">{t('failed')}</Alert>;
  return (
    <Stack $gap={2}>
      <p role="status">{t('working')}</p>
      <Progress aria-label={t('progress')} max={100} value={percent} />
    </Stack>
  );
}

export function ProofOfWork(props: SlotProps['captcha']): ReactNode {
  const t = useTranslate();
  // Browsers withhold it from pages that came over plain HTTP, except from localhost.
  return crypto.subtle ? <Solver {...props} /> : <Alert tone="danger">{t('needs_https')}</Alert>;
}
