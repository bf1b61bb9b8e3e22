import { defineUi } from '@askloom/sdk/ui';
import { CalloutStyle } from './callout-style';

export default defineUi({ slots: { post: CalloutStyle } });
