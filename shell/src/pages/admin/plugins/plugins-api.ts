import { api, read, write } from '../../../runtime/api';

const tags = ['Plugins' as const];

export const pluginsApi = api.injectEndpoints({
  endpoints: (build) => ({
    callbacks: read(build, 'GET admin/plugin/callbacks', { tags: ['Plugins'], quiet: true }),
    plugins: read(build, 'GET admin/plugins', { tags }),
    activity: read(build, 'GET admin/plugin/activity', { tags, quiet: true }),
    quotas: read(build, 'GET admin/plugin/quotas', { tags, quiet: true }),
    config: read(build, 'GET admin/plugin/config', { tags }),
    catalogue: read(build, 'GET admin/plugin/catalogue', { tags: ['Settings'] }),
    // A connector's settings say whether the site has a user center.
    saveConfig: write(build, 'PUT admin/plugin/config', { tags: ['Site'] }),
    saveQuotas: write(build, 'PUT admin/plugin/quotas', { tags }),
    saveGuardPolicy: write(build, 'PUT admin/plugin/guards', { tags }),
    setCatalogue: write(build, 'PUT admin/plugin/catalogue', { tags: ['Settings', ...tags] }),
    setStatusOfPlugin: write(build, 'PUT admin/plugin/status', { tags }),
    setOrder: write(build, 'PUT admin/plugin/order', { tags }),
    remove: write(build, 'DELETE admin/plugin', { tags }),
    // Their refusals lead to dialogs of their own.
    install: write(build, 'POST admin/plugin/install', { tags, quiet: true }),
    rollBackPlugin: write(build, 'POST admin/plugin/rollback', { tags, quiet: true }),
  }),
});
