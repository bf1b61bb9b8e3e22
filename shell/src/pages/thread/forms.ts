// A thread's forms, as one chunk.
export { CloseDialog, FlagDialog } from '../../shared/moderation/reason-dialogs';
export { AnswerForm } from './answer-form';
export { EditCommentForm, NewCommentForm } from './comment-form';
export { EditorsDialog } from './editors-dialog';
export { InviteDialog } from './invite-dialog';
export { MoveDialog } from './move-dialog';
