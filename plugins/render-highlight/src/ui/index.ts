import { defineUi } from '@askloom/sdk/ui';
import { CodeColours } from './code-colours';

export default defineUi({ slots: { post: CodeColours } });
