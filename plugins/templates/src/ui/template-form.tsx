import { DEFAULT_SPACE_ID } from '@askloom/sdk/contract';
import {
  Alert,
  AskBeforeLeaving,
  Button,
  ButtonLink,
  Form,
  type Picked,
  PickerField,
  RadioField,
  Row,
  SubmitButton,
} from '@askloom/sdk/ui';
import {
  TextAreaField,
  TextField,
  useNavigate,
  useNotices,
  useRouteCall,
  useSiteInfo,
  useTranslate,
} from '@askloom/sdk/ui';
import { type ReactNode, useState } from 'react';
import { LIMITS, type Opened } from '../template';
import { PAGE } from './paths';

const KINDS = ['question', 'article'] as const;

type Values = Pick<Opened, 'name' | 'kind' | 'body' | 'guidance'> & Record<'space' | 'tag', Picked[]>;

function valuesOf({
  name = '',
  kind = 'question',
  body = '',
  guidance = '',
  space,
  tag,
}: Partial<Opened> = {}): Values {
  return { name, kind, body, guidance, space: space ? [space] : [], tag: tag ? [tag] : [] };
}

/** Without a template, it adds one. */
export function TemplateForm({ template }: { template?: Opened }): ReactNode {
  const t = useTranslate();
  const call = useRouteCall();
  const navigate = useNavigate();
  const { ask, toast } = useNotices();
  const { has_spaces: hasSpaces, has_articles: hasArticles } = useSiteInfo();
  // The version that the fields were filled from, whatever is read later.
  const [version] = useState(template?.version);
  const [isDeleting, setIsDeleting] = useState(false);

  const save = async ({ space: [space], tag: [tag], ...rest }: Values): Promise<void> => {
    // A site without spaces has only the default one, where a template without a tag is for every question.
    const spaceId = space?.id ?? (hasSpaces || tag ? undefined : DEFAULT_SPACE_ID);
    await call(
      template ? `PUT templates/${template.key}` : 'POST templates',
      { ...rest, spaceId, tagId: tag?.id, version },
      { quiet: true },
    );
    toast(t('form.saved'));
    navigate(PAGE);
  };
  const remove = async ({ key, name }: Opened): Promise<void> => {
    const action = t('form.delete');
    if (!(await ask({ title: action, message: t('form.delete_warning', { name }), action, destructive: true }))) return;
    setIsDeleting(true);
    // The site tells of a failure.
    await call(`DELETE templates/${key}`).then(
      () => navigate(PAGE),
      () => setIsDeleting(false),
    );
  };

  return (
    <Form initial={valuesOf(template)} onSubmit={save}>
      <AskBeforeLeaving unless={isDeleting} />
      {template?.isStranded && <Alert tone="warning">{t('form.stranded')}</Alert>}
      <TextField name="name" label={t('form.name')} help={t('form.name_help')} required length={LIMITS.name} />
      {hasSpaces && (
        <PickerField name="space" label={t('form.space')} help={t('form.space_help')} types={['space']} max={1} />
      )}
      <PickerField name="tag" label={t('form.tag')} help={t('form.tag_help')} types={['tag']} max={1} />
      {(hasArticles || template?.kind === 'article') && (
        <RadioField
          name="kind"
          label={t('form.kind')}
          options={KINDS.map((value) => ({ value, label: t(`form.kinds.${value}`) }))}
        />
      )}
      <TextAreaField name="body" label={t('form.body')} help={t('form.body_help')} length={LIMITS.body} rows={10} />
      <TextAreaField
        name="guidance"
        label={t('form.guidance')}
        help={t('form.guidance_help')}
        length={LIMITS.guidance}
      />
      <Row $spread>
        <Row>
          <SubmitButton>{t('form.save')}</SubmitButton>
          <ButtonLink to={PAGE}>{t('form.cancel')}</ButtonLink>
        </Row>
        {template && <Button onClick={() => void remove(template)}>{t('form.delete')}</Button>}
      </Row>
    </Form>
  );
}
