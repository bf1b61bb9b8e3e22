import { defineUi } from '@askloom/sdk/ui';
import { ExpertsPage } from './experts-page';
import { SpaceExperts, TagExperts, WhoIsTold } from './slots';

export default defineUi({
  pages: { '/experts': ExpertsPage },
  slots: { 'ask-form-end': WhoIsTold, tag: TagExperts, space: SpaceExperts },
});
