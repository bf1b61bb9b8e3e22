import { Badge, ButtonLink, EmptyState, Link, Row, Stack, Table, useRouteData, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import type { Listed } from '../template';
import { Loaded } from './loaded';
import { NEW, PAGE } from './paths';

function TemplateRow({ template: { key, name, kind, space, tag, isStranded } }: { template: Listed }): ReactNode {
  const t = useTranslate();
  const places = { space: space?.name ?? '', tag: tag?.name ?? '' };
  const where = tag ? t(space ? 'list.tag_in_space' : 'list.tag', places) : space && t('list.space', places);
  return (
    <tr>
      <td>
        <Row>
          <Link to={`${PAGE}/${key}`} dir="auto">
            {name}
          </Link>
          {kind === 'article' && <Badge>{t('form.kinds.article')}</Badge>}
        </Row>
      </td>
      <td>
        <Row>
          {where}
          {isStranded && <Badge $tone="warning">{t('list.stranded')}</Badge>}
        </Row>
      </td>
    </tr>
  );
}

export function TemplateList(): ReactNode {
  const t = useTranslate();
  const add = (
    <ButtonLink variant="primary" to={`${PAGE}/${NEW}`}>
      {t('form.new')}
    </ButtonLink>
  );
  return (
    <Loaded from={useRouteData<Listed[]>('GET templates')}>
      {(templates) =>
        templates.length === 0 ? (
          <EmptyState title={t('list.empty')} message={t('list.about')}>
            {add}
          </EmptyState>
        ) : (
          <Stack>
            <Table>
              <thead>
                <tr>
                  <th>{t('form.name')}</th>
                  <th>{t('list.where')}</th>
                </tr>
              </thead>
              <tbody>
                {templates.map((template) => (
                  <TemplateRow key={template.key} template={template} />
                ))}
              </tbody>
            </Table>
            <Row>{add}</Row>
          </Stack>
        )
      }
    </Loaded>
  );
}
