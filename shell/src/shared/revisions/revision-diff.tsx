import type { RevisionSnapshot } from '@askloom/sdk/contract';
import { Card, Muted, Row, Stack, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { Changes, TextDiff } from './text-diff';
import { pluginPart } from '../../plugins/lazy-parts';

/** A question, an answer or a tag at one time. What it lacks is empty. */
export type Version = Partial<Pick<RevisionSnapshot, 'title' | 'slug_name' | 'original_text' | 'fields'>> & {
  tags?: { slug_name: string }[];
};

const FieldChanges = pluginPart((parts) => parts.FieldChanges);

const TEXTS = ['title', 'slug_name', 'original_text'] as const;

function TagsDiff({ before, after }: { before: string[]; after: string[] }): ReactNode {
  return (
    <Changes>
      <Row>
        {[...new Set([...before, ...after])].map((slug) => {
          const Mark = !before.includes(slug) ? 'ins' : after.includes(slug) ? 'span' : 'del';
          return <Mark key={slug}>{slug}</Mark>;
        })}
      </Row>
    </Changes>
  );
}

/** Shows the parts that differ. Without `before`, shows the first version as it was. */
export function RevisionDiff({ before, after }: { before: Version | null; after: Version }): ReactNode {
  const t = useTranslate();
  const slugsIn = (version: Version | null): string[] => version?.tags?.map((tag) => tag.slug_name).sort() ?? [];
  const part = (name: string, content: ReactNode): ReactNode => (
    <div key={name}>
      <Muted>{t(`history.part.${name}`)}</Muted>
      {content}
    </div>
  );
  return (
    <Card>
      <Stack $gap={3}>
        {TEXTS.filter((name) => (before?.[name] ?? '') !== (after[name] ?? '')).map((name) =>
          part(
            name,
            before ? (
              <TextDiff before={before[name] ?? ''} after={after[name] ?? ''} />
            ) : (
              <Changes dir="auto">{after[name]}</Changes>
            ),
          ),
        )}
        {slugsIn(before).join() !== slugsIn(after).join() &&
          part('tags', <TagsDiff before={slugsIn(before ?? after)} after={slugsIn(after)} />)}
        {(before?.fields ?? after.fields) && (
          <FieldChanges before={before && (before.fields ?? {})} after={after.fields ?? {}} Frame={Changes} />
        )}
      </Stack>
    </Card>
  );
}
