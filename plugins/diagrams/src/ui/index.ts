import { defineUi } from '@askloom/sdk/ui';
import { PostDiagrams } from './post-diagrams';

export default defineUi({ slots: { post: PostDiagrams } });
