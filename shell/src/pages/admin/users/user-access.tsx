import type { Reply } from '@askloom/sdk/contract';
import { Alert, Link, Muted, Table, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { SpaceName } from '../../../shared/spaces/space-mark';
import { SpaceTitle } from '../../../shared/spaces/space-title';
import { Loaded } from '../../../ui/loaded';
import { Section } from '../../../ui/section';
import { accessApi } from '../access-api';
import { FRESH } from '../admin-api';
import { builtInNameOf } from '../groups/built-in';

type Access = Reply<'GET admin/user/access'>;

const GroupList = styled.ul`
  margin: 0;
  padding-inline-start: 1.2em;
`;

function Spaces({ access }: { access: Access }): ReactNode {
  const t = useTranslate();
  return (
    <Table>
      <thead>
        <tr>
          <th>{t('spaces.choose.label')}</th>
          <th>{t('admin.users.access.level')}</th>
        </tr>
      </thead>
      <tbody>
        {access.spaces.map(({ space, level, grants }, index) => (
          <tr key={index}>
            <td>
              <SpaceTitle>
                <SpaceName space={space} />
              </SpaceTitle>
            </td>
            <td>
              {t(`admin.spaces.level.${access.is_activated ? level : 'read'}.label`)}
              {access.is_admin && <Muted as="p">{t('admin.users.access.as_admin')}</Muted>}
              {grants
                .toSorted((a, b) => Number(b.level === level) - Number(a.level === level))
                .map((grant) => (
                  <Muted as="p" key={grant.group.id}>
                    {t(grant.level === level ? 'admin.users.access.through' : 'admin.users.access.less_through', {
                      name: grant.group.name,
                      level: t(`admin.spaces.level.${grant.level}.label`),
                    })}
                  </Muted>
                ))}
            </td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

function Groups({ access }: { access: Access }): ReactNode {
  const t = useTranslate();
  const groups = access.groups.filter(({ id }) => !builtInNameOf(id));
  if (groups.length === 0) return <Muted>{t('admin.users.access.no_groups')}</Muted>;
  return (
    <GroupList>
      {groups.map(({ id, name, through }) => (
        <li key={id}>
          <Link to={`/admin/groups/${id}`}>
            <bdi>{name}</bdi>
          </Link>{' '}
          <Muted>{through.map((source) => t(`groups.through.${source}`)).join(' · ')}</Muted>
        </li>
      ))}
    </GroupList>
  );
}

/** The spaces that a member can read, and through which groups. */
export function UserAccess({ userId }: { userId: string }): ReactNode {
  const t = useTranslate();
  return (
    <Section title={t('admin.users.access.title')}>
      <Loaded query={accessApi.useUserAccessQuery({ user_id: userId }, FRESH)} part>
        {(access) => (
          <>
            {!access.is_activated && <Alert tone="warning">{t('admin.users.access.inactive')}</Alert>}
            {access.is_activated && access.is_admin && <Alert>{t('admin.users.access.admin')}</Alert>}
            <Spaces access={access} />
            <h3>{t('admin.groups.title')}</h3>
            <Groups access={access} />
          </>
        )}
      </Loaded>
    </Section>
  );
}
