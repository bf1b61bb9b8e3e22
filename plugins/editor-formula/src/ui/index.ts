import { defineUi } from '@askloom/sdk/ui';
import { FormulaDialog } from './formula-dialog';
import { PostFormulas } from './post-formulas';

export default defineUi({ slots: { post: PostFormulas, 'editor-dialog': FormulaDialog } });
