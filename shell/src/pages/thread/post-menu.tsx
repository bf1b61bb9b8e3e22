import type { Answer, MemberAction, QuestionDetail } from '@askloom/sdk/contract';
import { Link, Menu, useNavigate, useNotices, useTranslate, type MenuItem } from '@askloom/sdk/ui';
import { Ellipsis, Pencil } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { postPagePath } from '../../shared/posts/post-paths';
import { quietStyle } from '../../ui/quiet-button';
import { CloseDialog, FlagDialog, MoveDialog } from './lazy-forms';
import { threadApi } from '../../shared/posts/thread-api';
import { useCommands } from '../../plugins/commands/use-commands';

const EditLink = styled(Link)`
  ${quietStyle}

  /* With its word it would push the row onto another line. */
  @media (max-width: 479px) {
    span {
      display: none;
    }
  }
`;

const AtTheEnd = styled.div`
  margin-inline-start: auto;
  color: var(--text-muted);
`;

type Commands = Partial<Record<MemberAction['action'], () => Promise<{ error?: unknown }>>>;

function useQuestionCommands(id: string): Commands {
  const [reopen] = threadApi.useReopenMutation();
  const [place] = threadApi.usePlaceMutation();
  const [remove] = threadApi.useDeleteQuestionMutation();
  const [recover] = threadApi.useRecoverQuestionMutation();
  const placings = (['pin', 'unpin', 'hide', 'show'] as const).map(
    (operation) => [operation, () => place({ id, operation })] as const,
  );
  return {
    ...Object.fromEntries(placings),
    reopen: () => reopen({ question_id: id }),
    delete: () => remove({ id }),
    undelete: () => recover({ question_id: id }),
  };
}

/** A deleted answer shows only at its own address, so going there leaves it in sight and lets staff undo that. */
function useAnswerCommands(id: string, path: string): Commands {
  const navigate = useNavigate();
  const [remove] = threadApi.useDeleteAnswerMutation();
  const [recover] = threadApi.useRecoverAnswerMutation();
  return {
    async delete() {
      const result = await remove({ id });
      if (!result.error) navigate(path, { replace: true });
      return result;
    },
    undelete: () => recover({ answer_id: id }),
  };
}

/** What the server says that this viewer may do to a post. Editing is common and shows; the rest is in a menu. */
export function PostMenu({
  post,
  question,
  path,
}: {
  post: QuestionDetail | Answer;
  question: QuestionDetail;
  path: string;
}): ReactNode {
  const t = useTranslate();
  const navigate = useNavigate();
  const { ask, toast } = useNotices();
  const [close] = threadApi.useCloseMutation();
  const [convert] = threadApi.useConvertMutation();
  const [dialog, setDialog] = useState<'close' | 'report' | 'move'>();
  const onClose = (): void => setDialog(undefined);
  const type = post.id === question.id ? 'question' : 'answer';
  const kind = question.is_article ? 'article' : type;
  const commands = { question: useQuestionCommands(post.id), answer: useAnswerCommands(post.id, path) }[type];
  const offered = useCommands({ type, id: post.id, version: post.version, commands: post.commands });

  const confirm = async ({ action, name }: MemberAction): Promise<void> => {
    // The usual words speak of everyone.
    const isHedged = question.space?.is_restricted && (action === 'hide' || action === 'undelete');
    const message = t(`thread.confirm.${kind}.${action}`) + (isHedged ? ` ${t('thread.confirm.restricted')}` : '');
    if (!(await ask({ title: name, message, action: name, destructive: action === 'delete' }))) return;
    if (!(await commands[action]?.())?.error) toast(t(`thread.done.${action}`));
  };
  const items = post.member_actions.flatMap((offer): MenuItem[] => {
    const { action } = offer;
    const item = { label: offer.name, destructive: action === 'delete' };
    if (action === 'close' || action === 'report') return [{ ...item, onSelect: () => setDialog(action) }];
    return commands[action] ? [{ ...item, onSelect: () => void confirm(offer) }] : [];
  });
  const timeline = {
    label: t('history.timeline'),
    onSelect: () => navigate(postPagePath('timeline', question.id, post.id)),
  };
  const move =
    type === 'question' && question.can_move ? [{ label: t('thread.move'), onSelect: () => setDialog('move') }] : [];
  const confirmConversion = async (): Promise<void> => {
    const [action, message] = [t(`thread.convert.${kind}.action`), t(`thread.convert.${kind}.message`)];
    if (!(await ask({ title: action, message, action }))) return;
    const { error } = await convert({ id: post.id, is_article: !question.is_article });
    if (!error) toast(t(`thread.convert.${kind}.done`));
  };
  const conversion =
    type === 'question' && question.can_convert
      ? [{ label: t(`thread.convert.${kind}.action`), onSelect: () => void confirmConversion() }]
      : [];
  const edit = post.member_actions.find(({ action }) => action === 'edit');

  return (
    <>
      {edit && (
        <EditLink to={postPagePath('edit', question.id, post.id)} aria-label={edit.name}>
          <Pencil size={15} aria-hidden />
          <span>{edit.name}</span>
        </EditLink>
      )}
      <AtTheEnd>
        <Menu
          label={t(`thread.more.${kind}`)}
          items={[timeline, ...move, ...conversion, ...offered.items, ...items]}
          busy={offered.isBusy}
        >
          <Ellipsis size={18} aria-hidden />
        </Menu>
      </AtTheEnd>
      {offered.running}
      {dialog === 'close' && (
        <CloseDialog onSubmit={(closing) => close({ id: post.id, ...closing }).unwrap()} onClose={onClose} />
      )}
      {dialog === 'move' && <MoveDialog question={question} onClose={onClose} />}
      {dialog === 'report' && <FlagDialog type={type} isArticle={question.is_article} id={post.id} onClose={onClose} />}
    </>
  );
}
