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

/** A plugin's entry in a menu. */
export const OfferedCommand = Type.Object({
  plugin_slug_name: Type.String(),
  name: Type.String(),
  label: Type.String(),
  confirm: Type.Optional(Type.String({ description: 'A question to ask before running it' })),
  has_dialog: Type.Boolean({ description: "It opens a dialog from the plugin's browser half" }),
});
export type OfferedCommand = Static<typeof OfferedCommand>;

/** For a reply about something that has a menu. */
export const WithCommands = {
  commands: Type.Optional(Type.Array(OfferedCommand, { description: 'Absent unless the caller is offered one' })),
};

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
