import { defineUi } from '@askloom/sdk/ui';
import { ReplyPicker } from './reply-picker';

export default defineUi({ slots: { 'editor-dialog': ReplyPicker } });
