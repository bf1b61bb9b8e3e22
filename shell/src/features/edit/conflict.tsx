import { Alert, Button, Row, Stack, useFormValues, useTranslate } from '@askloom/sdk/ui';
import { useEffect, useRef, type ReactNode } from 'react';
import { RevisionDiff, type Version } from '../history/revision-diff';
import { combine } from './combine';

export type Texts = Record<string, string | string[]>;

/** A subject as the server has it, or had it. */
export interface Saved<Values> {
  version: number;
  texts: Values;
}

interface ConflictProps<Values> {
  latest: Saved<Values>;
  editorName?: string;
  toVersion: (texts: Values) => Version;
  /** Carries on from the latest version, with these in the form. */
  onResolve: (values: Values) => void;
}

/** Goes inside an edit form, and appears when someone else has saved an edit since the form's `base`. */
export function Conflict<Values extends Texts>({
  latest,
  editorName,
  toVersion,
  onResolve,
}: ConflictProps<Values>): ReactNode {
  const t = useTranslate();
  const mine = useFormValues<Values & { base: Saved<Values> }>();
  const isBehind = latest.version > mine.base.version;
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => void (isBehind && panel.current?.focus()), [isBehind]);
  if (!isBehind) return null;

  const combined = combine(mine.base.texts, mine, latest.texts);
  return (
    <Stack ref={panel} tabIndex={-1} $gap={3} data-conflict>
      <Alert tone="warning">{t('edit.conflict.message', { name: editorName ?? t('edit.conflict.someone') })}</Alert>
      <RevisionDiff before={toVersion(mine.base.texts)} after={toVersion(latest.texts)} />
      {!combined && <p>{t('edit.conflict.overlap')}</p>}
      <Row>
        {combined && (
          <Button variant="primary" onClick={() => onResolve({ ...mine, ...combined })}>
            {t('edit.conflict.combine')}
          </Button>
        )}
        <Button onClick={() => onResolve(mine)}>{t('edit.conflict.keep_mine')}</Button>
      </Row>
    </Stack>
  );
}
