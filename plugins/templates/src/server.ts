import { definePlugin } from '@askloom/sdk/server';
import { addTemplate, changeTemplate, deleteTemplate, listTemplates, openTemplate } from './manage';
import { findMatches } from './match';

export default definePlugin({
  routes: {
    'GET matches': findMatches,
    'GET templates': listTemplates,
    'GET templates/:key': openTemplate,
    'POST templates': addTemplate,
    'PUT templates/:key': changeTemplate,
    'DELETE templates/:key': deleteTemplate,
  },
});
