import { LIMITS, tagPath, type TagListItem } from '@askloom/sdk/contract';
import { Row, useAddress, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { useParams } from 'react-router-dom';
import { AFRESH } from '../../api/api';
import type { PageAddress, PageLoader } from '../../app/page-loader';
import { usePage } from '../../app/use-page';
import { Loaded } from '../errors/loaded';
import { Columns } from '../frame/frames';
import { pageIn } from '../frame/query-values';
import { FollowButton } from '../posts/follow-button';
import { loadQuestions, QuestionList } from '../questions/question-list';
import { loadSidebar, Sidebar } from '../questions/sidebar';
import { tagsApi } from './tags-api';

/** Cut to what the calls take, which is more than any tag has. */
const slugIn = ({ slug = '' }: PageAddress['params']): string => slug.slice(0, 2 * LIMITS.tagName.max + 1);

export const loadTag: PageLoader = (store, { params, query }) =>
  Promise.all([
    store.dispatch(tagsApi.endpoints.tag.initiate({ name: slugIn(params) }, AFRESH)),
    loadQuestions(store, query, slugIn(params)),
    loadSidebar(store),
  ]);

function Heading({ tag }: { tag: TagListItem }): ReactNode {
  const page = pageIn(useAddress().query);
  const canonicalPath = tagPath(tag.slug_name) + (page > 1 ? `?page=${page}` : '');
  usePage(useTranslate()('tags.page_title', { tag: tag.display_name }), {
    description: tag.description,
    canonicalPath,
  });
  return (
    <>
      <Row $spread>
        <h1 dir="auto">{tag.display_name}</h1>
        <FollowButton key={tag.tag_id} id={tag.tag_id} followed={tag.is_follower} />
      </Row>
      {tag.description && <p dir="auto">{tag.description}</p>}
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
