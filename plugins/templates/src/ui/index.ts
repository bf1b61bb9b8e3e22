import { defineUi } from '@askloom/sdk/ui';
import { Guidance } from './guidance';
import { PAGE } from './paths';
import { Starter } from './starter';
import { TemplateList } from './template-list';
import { TemplatesPage } from './templates-page';

export default defineUi({
  slots: { 'ask-form': Starter, 'ask-sidebar': Guidance, admin: TemplateList },
  pages: { [PAGE]: TemplatesPage },
});
