import { Alert, Button, Muted, Row, Stack, useFormValues, useTranslate } from '@askloom/sdk/ui';
import { useEffect, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { AskBeforeLeaving } from '../../runtime/ask-before-leaving';
import { QuietButton } from '../../ui/quiet-button';
import { Time } from '../../ui/time';
import { type Draft, useDiscardQuestion, useDiscardStored, useStoredDrafts } from './use-draft';

const Excerpt = styled.span`
  flex: 1 1 16rem;
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
  contain: inline-size;
`;

const excerptOf = (values: object): string =>
  Object.values(values)
    .filter((value) => typeof value === 'string' && value.trim())
    .join(' · ')
    .slice(0, 200);

function OtherDrafts<Values extends object>({ draft }: { draft: Draft<Values> }): ReactNode {
  const t = useTranslate();
  const discard = useDiscardStored();
  const others = useStoredDrafts<Values>(draft.subject).filter(({ key }) => key !== draft.keeper.key);
  if (others.length === 0) return null;
  return (
    <Stack $gap={1} data-other-drafts>
      <Muted>{t('draft.others', { count: others.length })}</Muted>
      {others.map((other) => (
        <Row key={other.key}>
          <Excerpt dir="auto">{excerptOf(other.values)}</Excerpt>
          <Muted>
            <Time at={Math.floor(other.savedAt / 1000)} />
          </Muted>
          <QuietButton onClick={() => draft.resume(other)}>{t('draft.resume')}</QuietButton>
          <QuietButton onClick={() => discard(other)}>{t('draft.drop')}</QuietButton>
        </Row>
      ))}
    </Stack>
  );
}

interface DraftSaverProps<Values> {
  draft: Draft<Values>;
  /** It does not say that it was restored. */
  quiet?: boolean;
  /** Takes out of the form's values what is not the member's own work. */
  typedOf?: (values: Values) => Values;
}

/** Goes inside the form whose values the draft should follow, and offers the member's other drafts for it. */
export function DraftSaver<Values extends object>({ draft, quiet, typedOf }: DraftSaverProps<Values>): ReactNode {
  const t = useTranslate();
  const agrees = useDiscardQuestion();
  const { keeper, isRestored, restart } = draft;
  const shown = useFormValues<Values>();
  const values = JSON.stringify(typedOf?.(shown) ?? shown);
  useEffect(() => keeper.change(JSON.parse(values) as Values), [keeper, values]);
  return (
    <>
      <AskBeforeLeaving unless={typedOf && values === JSON.stringify(draft.initial)} />
      {isRestored && !quiet && (
        <Alert>
          <Row $spread>
            {t('draft.restored')}
            <Button onClick={() => void agrees().then((yes) => yes && restart())}>{t('draft.discard')}</Button>
          </Row>
        </Alert>
      )}
      <OtherDrafts draft={draft} />
    </>
  );
}
