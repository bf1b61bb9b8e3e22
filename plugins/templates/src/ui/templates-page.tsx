import { Stack, useAddress, useRouteData, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import type { Opened } from '../template';
import { Loaded } from './loaded';
import { NEW } from './paths';
import { TemplateForm } from './template-form';
import { TemplateList } from './template-list';

const Column = styled(Stack)`
  max-inline-size: 760px;
`;

function Stored({ templateKey }: { templateKey: string }): ReactNode {
  return (
    <Loaded from={useRouteData<Opened>(`GET templates/${encodeURIComponent(templateKey)}`)}>
      {(template) => <TemplateForm template={template} />}
    </Loaded>
  );
}

/** The list, or below it in the address one template's form. */
export function TemplatesPage(): ReactNode {
  const t = useTranslate();
  const [, , key] = useAddress().path.split('/');
  const form = key === NEW ? <TemplateForm /> : key && <Stored key={key} templateKey={key} />;
  return (
    <Column>
      <h1>{key ? t(key === NEW ? 'form.new' : 'form.edit') : t('name')}</h1>
      {form || <TemplateList />}
    </Column>
  );
}
