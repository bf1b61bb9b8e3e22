import { LIMITS, questionPath, spacePath } from '@askloom/sdk/contract';
import { Badge, Card, Muted, NARROW, Row, Stack, useFormValues, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { api, read } from '../../runtime/api';
import { useBoot } from '../../runtime/boot';
import { useAnswerCount } from '../../shared/posts/use-answer-count';
import { SpaceMark } from '../../shared/spaces/space-mark';
import { spacesApi } from '../../shared/spaces/spaces-api';
import { useDebounced } from '../../ui/use-debounced';
import type { ChosenSpace } from './chosen-space';

const DELAY_MS = 400;

const similarApi = api.injectEndpoints({
  endpoints: (build) => ({ similar: read(build, 'GET question/similar', { quiet: true }) }),
});

const Box = styled(Card)`
  max-block-size: 26rem;
  padding-block: var(--space-3);
  overflow-y: auto;
  background: var(--surface-sunken);

  ${NARROW} {
    order: -1;
  }
`;

/** Goes inside a form with a `title`. The links open in a new tab, which leaves the form as it is. */
export function SimilarQuestions({ heading }: { heading: string }): ReactNode {
  const t = useTranslate();
  const answersOf = useAnswerCount();
  const { basePath } = useBoot();
  const { site_seo: seo, has_spaces: hasSpaces } = useSiteInfo();
  const values = useFormValues<{ title: string; space: ChosenSpace }>();
  const title = useDebounced(values.title.trim().slice(0, 2 * LIMITS.title.max), DELAY_MS);
  const spaces = spacesApi.useSpacesQuery(undefined, { skip: !hasSpaces }).currentData;
  const space = (values.space ?? spaces?.find((one) => one.is_default))?.slug || undefined;
  const { data = [] } = similarApi.useSimilarQuery({ title, space }, { skip: !title });
  if (!title || data.length === 0) return null;

  return (
    <Box as="section" aria-label={heading}>
      <Stack $gap={2}>
        <b role="status">{heading}</b>
        {data.map((question) => (
          <Row key={question.id}>
            <a href={basePath + questionPath(seo.permalink, question)} target="_blank" dir="auto" rel="noreferrer">
              {question.title}
            </a>
            {question.space && (
              <a href={basePath + spacePath(question.space.slug)} target="_blank" rel="noreferrer">
                <SpaceMark space={question.space} plain />
              </a>
            )}
            <Muted>{answersOf(question)}</Muted>
            {question.accepted_answer && <Badge $tone="success">{t('thread.accepted')}</Badge>}
            {question.status === 'closed' && <Badge>{t('status.closed')}</Badge>}
          </Row>
        ))}
      </Stack>
    </Box>
  );
}
