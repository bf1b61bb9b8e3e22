import { questionPath, type SpaceBrief, tagPath } from '@askloom/sdk/contract';
import { Muted, PHONE, useAddress, useNavigate, useSiteInfo, useTranslate, useUser } from '@askloom/sdk/ui';
import { CircleCheck, MessageSquare, Search, Tag } from 'lucide-react';
import { useRef, useState, type ReactNode, type SubmitEvent } from 'react';
import { styled } from 'styled-components';
import { api, read } from '../../runtime/api';
import { useBoot } from '../../runtime/boot';
import { queryIn } from '../../shared/search/query';
import { SpaceMark } from '../../shared/spaces/space-mark';
import { useDebounced } from '../../ui/use-debounced';
import { useSuggestions, type Suggestion } from '../../ui/use-suggestions';

const DELAY_MS = 200;

const suggestionApi = api.injectEndpoints({
  endpoints: (build) => ({ searchSuggestions: read(build, 'GET search/suggestions', { quiet: true }) }),
});

const Box = styled.form`
  position: relative;
  flex: 1;
  max-inline-size: 560px;
  color: var(--text);

  svg {
    color: var(--text-muted);
  }
  > svg {
    position: absolute;
    inset-block-start: 10px;
    inset-inline-start: 10px;
  }
  input {
    inline-size: 100%;
    block-size: 36px;
    padding-inline: 34px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
    font-size: 1rem;
  }
  li > bdi {
    flex: 1;
    min-inline-size: 0;
  }
  [data-space] {
    max-inline-size: 35%;
  }
  ${PHONE} {
    flex-basis: 100%;
    order: 1;
    max-inline-size: none;
  }
`;

function useMatches(typed: string, go: (path: string) => void): Suggestion[] {
  const t = useTranslate();
  const { site_seo: seo, login } = useSiteInfo();
  const isShutOut = useUser()?.status !== 'normal' && login.login_required;
  const q = useDebounced(queryIn(typed), DELAY_MS);
  const { data } = suggestionApi.useSearchSuggestionsQuery(
    { q },
    { skip: !q || isShutOut, refetchOnMountOrArgChange: true },
  );
  if (!data || !q || !typed.trim()) return [];

  const option = (path: string, Icon: typeof Tag, text: string, note: string, space?: SpaceBrief): Suggestion => ({
    key: path,
    onPick: () => go(path),
    content: (
      <>
        <Icon size={16} aria-hidden />
        <bdi>{text}</bdi>
        <SpaceMark space={space} plain />
        <Muted>{note}</Muted>
      </>
    ),
  });
  return [
    ...data.tags.map((tag) => option(tagPath(tag.slug_name), Tag, tag.display_name, t('search.tag'))),
    ...data.questions.map((question) =>
      option(
        questionPath(seo.permalink, question),
        question.accepted_answer ? CircleCheck : MessageSquare,
        question.title,
        question.is_article
          ? t('post.article')
          : t('post.answers', { count: question.answer_count, shown: question.answer_count }),
        question.space,
      ),
    ),
  ];
}

/** A real form, so that it works before the script has loaded, and without it. */
export function SearchBox(): ReactNode {
  const t = useTranslate();
  const navigate = useNavigate();
  const { path, query } = useAddress();
  const current = path === '/search' ? (query.get('q') ?? '') : '';
  const form = useRef<HTMLFormElement>(null);
  // Empty while no suggestions are wanted.
  const [typed, setTyped] = useState('');

  const matches = useMatches(typed, (to) => {
    setTyped('');
    form.current?.reset();
    navigate(to);
  });
  const { control, list, handleKey } = useSuggestions(t('search.suggestions'), matches);

  const search = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    setTyped('');
    const q = queryIn(new FormData(event.currentTarget).get('q') as string);
    navigate(q ? `/search?${new URLSearchParams({ q }).toString()}` : '/search');
  };
  return (
    <Box data-part="search" ref={form} role="search" action={`${useBoot().basePath}/search`} onSubmit={search}>
      <Search size={16} aria-hidden />
      <input
        key={current}
        {...control}
        type="search"
        name="q"
        dir="auto"
        defaultValue={current}
        placeholder={t('nav.search')}
        aria-label={t('nav.search')}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={(event) => void (handleKey(event) || (event.key === 'Escape' && setTyped('')))}
        onBlur={() => setTyped('')}
      />
      {list}
    </Box>
  );
}
