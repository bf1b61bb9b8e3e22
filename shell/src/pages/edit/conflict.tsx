import type { FieldValues } from '@askloom/sdk/contract';
import { Alert, Button, Row, Stack, useFormValues, useTranslate } from '@askloom/sdk/ui';
import { useEffect, useRef, type ReactNode } from 'react';
import { RevisionDiff, type Version } from '../../shared/revisions/revision-diff';
import { combine } from './combine';

export type Texts = Record<string, string | string[]>;

/** A subject as the server has it, or had it. */
export interface Saved<Values> {
  version: number;
  texts: Values;
  fields?: FieldValues;
}

interface ConflictProps<Values> {
  latest: Saved<Values>;
  editorName?: string;
  toVersion: (texts: Values) => Version;
  /** Carries on from the latest version, with these in the form. */
  onResolve: (values: Values) => void;
  onDiscard: () => void;
}

/** Goes inside an edit form, and appears when someone else has saved an edit since the form's `base`. */
export function Conflict<Values extends Texts>({
  latest,
  editorName,
  toVersion,
  onResolve,
  onDiscard,
}: ConflictProps<Values>): ReactNode {
  const t = useTranslate();
  const mine = useFormValues<Values & { base: Saved<Values> }>();
  const isBehind = latest.version > mine.base.version;
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => void (isBehind && panel.current?.focus()), [isBehind]);
  if (!isBehind) return null;

  const versionOf = ({ texts, fields }: Saved<Values>): Version => ({ ...toVersion(texts), fields });
  const combined = combine(mine.base.texts, mine, latest.texts);
  const clashes = Object.keys(latest.texts).some((name) => !(name in combined));
  const gains = Object.entries(combined).some(([name, value]) => String(value) !== String(mine[name]));
  return (
    <Stack ref={panel} tabIndex={-1} $gap={3} data-conflict>
      <Alert tone="warning">{t('edit.conflict.message', { name: editorName ?? t('edit.conflict.someone') })}</Alert>
      <RevisionDiff before={versionOf(mine.base)} after={versionOf(latest)} />
      {clashes && <p>{t('edit.conflict.overlap')}</p>}
      <Row>
        {(!clashes || gains) && (
          <Button variant="primary" onClick={() => onResolve({ ...mine, ...combined })}>
            {t(clashes ? 'edit.conflict.combine_rest' : 'edit.conflict.combine')}
          </Button>
        )}
        <Button onClick={() => onResolve(mine)}>{t('edit.conflict.keep_mine')}</Button>
        <Button onClick={onDiscard}>{t('draft.discard')}</Button>
      </Row>
    </Stack>
  );
}
