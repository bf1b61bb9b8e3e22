import { LIMITS, subjectOf, type TagDetail, tagPath } from '@askloom/sdk/contract';
import { ButtonLink, Link, Row, useAddress, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { type PageAddress, type PageLoader, Moved } from '../../runtime/page-loader';
import { PATHS } from '../../runtime/paths';
import { usePage } from '../../runtime/use-page';
import { useParams } from '../../runtime/route';
import { Loaded } from '../../ui/loaded';
import { Columns } from '../../shared/layout/columns';
import { pageIn } from '../../ui/query-values';
import { FollowButton } from '../../shared/posts/follow-button';
import { tagInfoPath } from '../../shared/posts/post-paths';
import { loadQuestions, QuestionList } from '../../shared/questions/question-list';
import { loadSidebar, Sidebar } from '../../shared/questions/sidebar';
import { tagsApi } from '../../shared/tags/tags-api';
import { FieldList } from '../../plugins/lazy-parts';
import { Slot } from '../../plugins/slot';
import { CommandMenu } from '../../plugins/commands/command-menu';

/** Cut to what the calls take, which is more than any tag has. */
export const slugIn = ({ slug = '' }: PageAddress['params']): string => slug.slice(0, 2 * LIMITS.tagName.max + 1);

export const loadTag: PageLoader = async (load, { params, query }) => {
  const [{ data: tag }] = await Promise.all([
    load(tagsApi.endpoints.tag, { name: slugIn(params) }),
    loadQuestions(load, query, slugIn(params)),
    loadSidebar(load),
  ]);
  if (tag?.main_tag_slug_name)
    return new Moved(tagPath(tag.slug_name) + (query.size > 0 ? `?${query.toString()}` : ''), 301);
};

function Heading({ tag }: { tag: TagDetail }): ReactNode {
  const page = pageIn(useAddress().query);
  const canonicalPath = tagPath(tag.slug_name) + (page > 1 ? `?page=${page}` : '');
  const t = useTranslate();
  usePage(t('tags.page_title', { tag: tag.display_name }), {
    subject: ['tag', tag.slug_name],
    description: tag.description,
    canonicalPath,
  });
  return (
    <>
      <Row $spread>
        <h1 dir="auto">{tag.display_name}</h1>
        <Row>
          <ButtonLink to={`${PATHS.ask}?${new URLSearchParams({ tags: tag.slug_name }).toString()}`} rel="nofollow">
            {t('tags.ask')}
          </ButtonLink>
          <FollowButton key={tag.tag_id} id={tag.tag_id} followed={tag.is_follower} />
          <CommandMenu type="tag" id={tag.tag_id} commands={tag.commands} />
        </Row>
      </Row>
      <p dir="auto">
        {tag.description} <Link to={tagInfoPath(tag.slug_name)}>{t('tags.more')}</Link>
      </p>
      {tag.fields && <FieldList values={tag.fields} />}
      <Slot name="tag" props={{ tag, subject: subjectOf('tag', tag.tag_id) }} />
    </>
  );
}

export function TagPage(): ReactNode {
  const slug = slugIn(useParams());
  return (
    <Columns sidebar={<Sidebar />}>
      <Loaded query={tagsApi.useTagQuery({ name: slug })}>
        {(tag) => <QuestionList tag={slug} heading={<Heading tag={tag} />} />}
      </Loaded>
    </Columns>
  );
}
