import { Muted, Row, type SlotProps, useRouteData, useTranslate, useUser } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { namesIn } from '../names';
import type { Listing, Named } from '../types';
import { EditButton, type Scope, useIsStaff } from './edit-button';
import { NameList } from './name-list';

/** Without links, which would lead away from the form. */
export function WhoIsTold({ values: { tags, space, isArticle } }: SlotProps['ask-form-end']): ReactNode {
  const t = useTranslate();
  const { data: names = [] } = useRouteData<Named[]>('GET told', { tags: tags.join(), space: space ?? undefined });
  if (isArticle || names.length === 0) return null;
  return (
    <Muted as="p" role="status">
      {t('told')} <NameList names={names} isLinked={false} />
    </Muted>
  );
}

function ExpertsOf({ scope, mayEdit }: { scope: Scope; mayEdit: boolean }): ReactNode {
  const t = useTranslate();
  const { data } = useRouteData<Listing>('GET experts', { [scope.type === 'tag' ? 'tags' : 'space']: scope.slug });
  const [assignment] = data?.assignments ?? [];
  if (!data || (!assignment && !mayEdit)) return null;
  return (
    <Row>
      <Muted>
        {t(assignment ? 'of_scope' : 'none_of_scope')} {assignment && <NameList names={namesIn(assignment)} />}
      </Muted>
      {mayEdit && <EditButton scope={scope} assignment={assignment} />}
    </Row>
  );
}

export function TagExperts({ tag: { slug_name: slug }, subject: { id } }: SlotProps['tag']): ReactNode {
  const isStaff = useIsStaff();
  return useUser() && <ExpertsOf key={id} scope={{ type: 'tag', id, slug, name: slug }} mayEdit={isStaff} />;
}

export function SpaceExperts({ space: { slug, name, level }, subject: { id } }: SlotProps['space']): ReactNode {
  return useUser() && <ExpertsOf key={id} scope={{ type: 'space', id, slug, name }} mayEdit={level === 'moderate'} />;
}
