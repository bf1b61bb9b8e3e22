import { LIMITS, questionPath } from '@askloom/sdk/contract';
import { Alert, Card, Form, Stack, SubmitButton, TextField } from '@askloom/sdk/ui';
import { useAddress, useNavigate, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { api, write } from '../../api/api';
import { usePage } from '../../app/use-page';
import { DraftKeeper, useDraft } from '../editor/draft';
import { MarkdownField } from '../editor/markdown-field';
import { TagField } from '../editor/tag-field';
import { Columns } from '../frame/frames';
import { useObstacle } from '../posts/use-obstacle';

const askApi = api.injectEndpoints({ endpoints: (build) => ({ ask: write(build, 'POST question') }) });

const TIPS = ['search', 'title', 'details', 'tags'];

function Tips(): ReactNode {
  const t = useTranslate();
  return (
    <Card>
      <Stack $gap={3}>
        <h2>{t('ask.tips.heading')}</h2>
        {TIPS.map((tip) => (
          <p key={tip}>{t(`ask.tips.${tip}`)}</p>
        ))}
      </Stack>
    </Card>
  );
}

export function AskPage(): ReactNode {
  const t = useTranslate();
  const navigate = useNavigate();
  const { site_seo: seo, site_write: rules } = useSiteInfo();
  const [ask] = askApi.useAskMutation();
  const draft = useDraft('question', { title: '', content: '', tags: useAddress().query.getAll('tags') });
  const obstacle = useObstacle('question.add');
  const newTagObstacle = useObstacle('tag.add');
  usePage(t('ask.title'));

  const post = async ({ tags, ...texts }: typeof draft.initial): Promise<void> => {
    const question = await ask({ ...texts, tags: tags.map((slug) => ({ slug_name: slug })) }).unwrap();
    draft.discard();
    navigate(questionPath(seo.permalink, question));
  };

  const required = rules.required_tag ? rules.recommend_tags.map((tag) => tag.slug_name).join(', ') : '';
  const tagHelp = [
    t('ask.tags_help', LIMITS.tagsPerQuestion),
    required && t('ask.tags_required', { tags: required }),
    newTagObstacle,
  ];
  return (
    <Columns sidebar={<Tips />}>
      <h1>{t('ask.title')}</h1>
      {obstacle && <Alert tone="warning">{obstacle}</Alert>}
      <Form initial={draft.initial} onSubmit={post}>
        <DraftKeeper draft={draft} />
        <TextField
          name="title"
          label={t('ask.question_title')}
          placeholder={t('ask.title_example')}
          required
          length={LIMITS.title}
          autoComplete="off"
          autoFocus
        />
        <MarkdownField name="content" label={t('ask.body')} length={LIMITS.questionBody} />
        <TagField
          name="tags"
          label={t('tags.title')}
          help={tagHelp.filter(Boolean).join(' ')}
          count={LIMITS.tagsPerQuestion}
        />
        <SubmitButton>{t('ask.submit')}</SubmitButton>
      </Form>
    </Columns>
  );
}
