import { LIMITS, type PostUnderReview, type TagInput } from '@askloom/sdk/contract';
import { TextAreaField, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { QuestionFields, tagInputsOf, type QuestionValues } from '../../shared/questions/question-fields';
import { DraftSaver } from '../../shared/drafts/draft-saver';
import { useDraft } from '../../shared/drafts/use-draft';
import { MarkdownField } from '../../shared/editor/markdown-field';
import { FormDialog } from '../../ui/form-dialog';
import { slugsOf } from '../../shared/pickers/tag-field';
import { MentionScopeContext, scopeOf } from '../../shared/pickers/mention-scope';

export interface Rewrite {
  title: string;
  content: string;
  tags: TagInput[];
}

interface RewriteDialogProps {
  post: PostUnderReview;
  onSubmit: (rewrite: Rewrite) => Promise<unknown>;
  onClose: () => void;
}

function Fields({ type }: { type: PostUnderReview['object_type'] }): ReactNode {
  const label = useTranslate()(`review.type.${type}`);
  if (type === 'question') return <QuestionFields />;
  if (type === 'answer') return <MarkdownField name="content" label={label} length={LIMITS.answerBody} />;
  return <TextAreaField name="content" label={label} length={LIMITS.comment} required />;
}

/** Edits a post without leaving its queue. Closing it keeps the text, as a draft. */
export function RewriteDialog({ post, onSubmit, onClose }: RewriteDialogProps): ReactNode {
  const t = useTranslate();
  const saved: QuestionValues = {
    title: post.title,
    content: post.original_text,
    tags: slugsOf(post.tags),
    new_tags: [],
  };
  const draft = useDraft(`review:${post.object_id}`, saved);

  const submit = async (values: QuestionValues): Promise<void> => {
    await onSubmit({ title: values.title, content: values.content, tags: tagInputsOf(values) });
    draft.discard();
  };

  return (
    <FormDialog
      key={draft.key}
      wide
      title={t('review.rewrite')}
      action={t('edit.save')}
      initial={draft.initial}
      onSubmit={submit}
      onClose={onClose}
    >
      <DraftSaver draft={draft} />
      <MentionScopeContext value={scopeOf(post.question_id, post.space)}>
        <Fields type={post.object_type} />
      </MentionScopeContext>
    </FormDialog>
  );
}
