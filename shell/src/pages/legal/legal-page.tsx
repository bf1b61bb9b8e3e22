import type { Input, LegalTexts } from '@askloom/sdk/contract';
import { Stack, useTranslate } from '@askloom/sdk/ui';
import { useEffect, type ComponentType, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { api, read } from '../../runtime/api';
import type { PageLoader } from '../../runtime/page-loader';
import { PATHS } from '../../runtime/paths';
import { usePage } from '../../runtime/use-page';
import { ErrorPage } from '../../ui/error-page';
import { Loaded } from '../../ui/loaded';
import { PostBody } from '../../shared/posts/post-body';

type Kind = Input<'GET siteinfo/legal'>['info_type'];

const legalApi = api.injectEndpoints({
  endpoints: (build) => ({ legal: read(build, 'GET siteinfo/legal', { tags: ['Site'] }) }),
});

const Sheet = styled(Stack)`
  max-inline-size: 760px;
  margin-inline: auto;
`;

export const loadLegal =
  (kind: Kind): PageLoader =>
  (load) =>
    load(legalApi.endpoints.legal, { info_type: kind });

function LegalText({ kind, texts }: { kind: Kind; texts: LegalTexts }): ReactNode {
  const title = useTranslate()(`legal.${kind}`);
  const name = kind === 'tos' ? 'terms_of_service' : 'privacy_policy';
  const [original = '', html] = [texts[`${name}_original_text`], texts[`${name}_parsed_text`]];
  usePage(title, { canonicalPath: PATHS[kind] });

  // A text that is only an address stands for the page there.
  useEffect(() => void (/^https?:\/\/\S+$/i.test(original) && location.replace(original)), [original]);

  if (!html) return <ErrorPage status={404} />;
  return (
    <Sheet>
      <h1>{title}</h1>
      <PostBody html={html} />
    </Sheet>
  );
}

export const legalPage = (kind: Kind): ComponentType =>
  function LegalPage() {
    return (
      <Loaded query={legalApi.useLegalQuery({ info_type: kind })}>
        {(texts) => <LegalText kind={kind} texts={texts} />}
      </Loaded>
    );
  };
