import type { DatabaseInput } from '@askloom/sdk/contract';
import { Button, Card, Form, isFailure, Row, SubmitButton, useTranslate } from '@askloom/sdk/ui';
import { useState, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { useInstallCall } from './install-call';

const FileText = styled(Card)`
  margin: 0;
  overflow-x: auto;
  user-select: all;
`;

export function ConfigStep({
  database,
  onBack,
  onDone,
}: {
  database: DatabaseInput;
  onBack: () => void;
  onDone: () => Promise<void>;
}): ReactNode {
  const t = useTranslate();
  const call = useInstallCall();
  const [textToSave, setTextToSave] = useState<string>();

  const write = async (): Promise<void> => {
    try {
      await call('POST installation/init', database);
    } catch (error) {
      if (isFailure(error)) setTextToSave((error.data as { default_config?: string } | null)?.default_config);
      throw error;
    }
    await onDone();
  };
  return (
    <Form initial={{}} onSubmit={write}>
      <p>{t(textToSave ? 'install.config.by_hand' : 'install.config.message')}</p>
      {textToSave && <FileText as="pre">{textToSave}</FileText>}
      <Row>
        <Button onClick={onBack}>{t('install.back')}</Button>
        <SubmitButton>{t(textToSave ? 'install.next' : 'install.config.write')}</SubmitButton>
      </Row>
    </Form>
  );
}
