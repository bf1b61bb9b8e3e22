import { Type, type Static } from '@sinclair/typebox';
import { OneOf } from './primitives';

export const MemberAction = Type.Object({
  action: OneOf([
    'report',
    'edit',
    'close',
    'reopen',
    'pin',
    'unpin',
    'hide',
    'show',
    'delete',
    'undelete',
    'invite_other_to_answer',
  ]),
  name: Type.String(),
  type: OneOf(['reason', 'edit', 'confirm']),
});
export type MemberAction = Static<typeof MemberAction>;

/** Why a post is flagged or closed, or what a reviewer makes of it. */
export const Motive = Type.Object({
  reason_type: Type.Integer(),
  reason_key: Type.String(),
  name: Type.String(),
  description: Type.String(),
  content_type: OneOf(['', 'text', 'textarea']),
  have_content: Type.Boolean({ description: 'It needs a text' }),
  placeholder: Type.String(),
});
export type Motive = Static<typeof Motive>;
