import { useField, useLatestQueryLink, useNavigate, useTranslate } from '@askloom/sdk/ui';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { SpaceField, takesQuestions } from '../../shared/spaces/space-field';
import { spacesApi } from '../../shared/spaces/spaces-api';
import { Loaded } from '../../ui/loaded';
import type { ChosenSpace } from './chosen-space';

/** A space that the member cannot ask in is never replaced by another: the form waits for them to choose. */
export function SpaceChooser({ isArticle }: { isArticle: boolean }): ReactNode {
  const t = useTranslate();
  const navigate = useNavigate();
  const linkTo = useLatestQueryLink();
  const query = spacesApi.useSpacesQuery();
  const spaces = query.currentData?.filter(takesQuestions) ?? [];
  const spaceOf = (value: ChosenSpace): (typeof spaces)[number] | undefined =>
    spaces.find((space) => (value ? space.slug === value.slug : space.is_default));
  const field = useField<ChosenSpace>('space', (value) => (spaceOf(value) ? undefined : t('spaces.choose.missing')));

  const choose = (slug: string): void => {
    field.setValue({ slug });
    // Otherwise the address would disagree with the draft after a reload.
    navigate(linkTo({ space: slug }), { replace: true });
  };
  // A link or a draft may have a former slug.
  const unlisted = query.currentData && !spaceOf(field.value) ? (field.value?.slug ?? '') : '';
  const present = spacesApi.useSpaceQuery({ slug: unlisted }, { skip: !unlisted }).currentData?.slug;
  const follow = useEffectEvent(choose);
  useEffect(() => void (unlisted && present && present !== unlisted && follow(present)), [unlisted, present]);

  return (
    <Loaded query={query} part>
      {() => (
        <SpaceField
          field={field}
          label={t('spaces.choose.label')}
          spaces={spaces}
          chosen={spaceOf(field.value)}
          onChoose={choose}
          isArticle={isArticle}
          help={t(field.value?.slug ? 'spaces.choose.unavailable' : 'spaces.choose.undecided')}
        />
      )}
    </Loaded>
  );
}
