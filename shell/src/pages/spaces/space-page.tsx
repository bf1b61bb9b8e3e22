import { askPath, reachesLevel, type Space, spacePath } from '@askloom/sdk/contract';
import { Alert, ButtonLink, EmptyState, Link, Muted, Row, Stack, useAddress, useQueryLink } from '@askloom/sdk/ui';
import { useTranslate } from '@askloom/sdk/ui';
import { MessagesSquare, Search } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { api } from '../../runtime/api';
import { Moved, type PageLoader } from '../../runtime/page-loader';
import { useParams } from '../../runtime/route';
import { useAppDispatch } from '../../runtime/store';
import { usePage } from '../../runtime/use-page';
import { Columns } from '../../shared/layout/columns';
import { ORDERS, QuestionRows } from '../../shared/questions/question-list';
import { Audience } from '../../shared/spaces/audience';
import { SpaceName } from '../../shared/spaces/space-mark';
import { SpaceTitle } from '../../shared/spaces/space-title';
import { spacesApi } from '../../shared/spaces/spaces-api';
import { Loaded } from '../../ui/loaded';
import { orNotFound } from '../../ui/or-not-found';
import { pageIn } from '../../ui/query-values';
import { ChoiceButtons } from './choice-buttons';
import { questionsInput, slugIn, spaceContentApi, tagsInput } from './space-reads';
import { SpaceTags } from './space-tags';
import { Slot } from '../../plugins/slot';

export const loadSpace: PageLoader = async (load, { params, query }) => {
  const slug = slugIn(params);
  const [{ data: space, error }] = await Promise.all([
    load(spacesApi.endpoints.space, { slug }),
    load(spaceContentApi.endpoints.spaceQuestions, questionsInput(slug, query)),
    load(spaceContentApi.endpoints.spaceTags, tagsInput(slug, query)),
  ]);
  if (space && !error && space.slug !== slug)
    return new Moved(spacePath(space.slug) + (query.size > 0 ? `?${query.toString()}` : ''));
};

function AskHere({ space }: { space: Space }): ReactNode {
  const t = useTranslate();
  if (space.is_deleted || !reachesLevel(space.level, 'ask')) return null;
  return (
    <ButtonLink variant="primary" to={askPath({ space: space.slug })} rel="nofollow">
      {t('spaces.ask')}
    </ButtonLink>
  );
}

function Heading({ space }: { space: Space }): ReactNode {
  const t = useTranslate();
  const page = pageIn(useAddress().query);
  usePage(space.name, {
    description: space.description,
    canonicalPath: spacePath(space.slug) + (page > 1 ? `?page=${page}` : ''),
    subject: ['space', space.slug],
    restricted: space.is_restricted,
  });
  return (
    <Stack $gap={3}>
      <SpaceTitle as="h1">
        <SpaceName space={space} />
      </SpaceTitle>
      {space.is_deleted && <Alert tone="warning">{t('admin.spaces.deleted')}</Alert>}
      {space.description && <p dir="auto">{space.description}</p>}
      {space.is_restricted && (
        <Muted as="p">
          <Audience space={space} of="space" />
        </Muted>
      )}
      <Row>
        <AskHere space={space} />
        {!space.is_deleted && <ChoiceButtons key={space.id} space={space} />}
        <ButtonLink to={`/search?q=${encodeURIComponent(`space:${space.slug}`)}`} rel="nofollow">
          <Search size={16} aria-hidden />
          {t('spaces.search')}
        </ButtonLink>
      </Row>
    </Stack>
  );
}

function TagFilter({ tag }: { tag: string }): ReactNode {
  const t = useTranslate();
  const linkTo = useQueryLink();
  return (
    <Row $gap={3}>
      <b dir="auto">{t('tags.page_title', { tag })}</b>
      <Link to={linkTo({ tag: undefined, page: undefined })}>{t('spaces.tags.clear')}</Link>
    </Row>
  );
}

function Questions({ space }: { space: Space }): ReactNode {
  const t = useTranslate();
  const input = questionsInput(space.slug, useAddress().query);
  const reason = space.question_count === 0 ? 'any' : 'matching';
  const none = (
    <EmptyState
      icon={<MessagesSquare size={40} strokeWidth={1.4} aria-hidden />}
      title={t(`spaces.empty.${reason}.title`)}
      message={t(`spaces.empty.${reason}.message`)}
    >
      <AskHere space={space} />
    </EmptyState>
  );
  return (
    <>
      {input.tag && <TagFilter tag={input.tag} />}
      <Loaded query={spaceContentApi.useSpaceQuestionsQuery(input)} part>
        {(page) => <QuestionRows heading={null} page={page} listing={input} orders={ORDERS} none={none} />}
      </Loaded>
    </>
  );
}

export function SpacePage(): ReactNode {
  const dispatch = useAppDispatch();
  const slug = slugIn(useParams());
  const query = orNotFound(spacesApi.useSpaceQuery({ slug }));
  // The link that led here may be to a space that the viewer has just lost.
  const hasFailed = query.error !== undefined;
  useEffect(() => void (hasFailed && dispatch(api.util.invalidateTags(['SpaceMenu']))), [hasFailed, slug, dispatch]);

  return (
    <Columns sidebar={query.currentData && !hasFailed && <SpaceTags slug={slug} />}>
      <Loaded query={query}>
        {(space) => (
          <>
            <Heading space={space} />
            <Slot
              name="space"
              props={{ space, subject: { type: 'space', id: Number(space.id), wireId: space.slug } }}
            />
            <Questions space={space} />
          </>
        )}
      </Loaded>
    </Columns>
  );
}
