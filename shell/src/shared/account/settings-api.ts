import { api, read, write } from '../../runtime/api';

export const settingsApi = api.injectEndpoints({
  endpoints: (build) => ({
    centerSettings: read(build, 'GET user-center/user/settings'),
    saveProfile: write(build, 'PUT user/info'),
    uploadAvatar: write(build, 'POST file', { quiet: true }),
    savePassword: write(build, 'PUT user/password'),
    saveInterface: write(build, 'PUT user/interface'),
    keepLanguage: write(build, 'PUT language'),
    languages: read(build, 'GET language/options'),
    mailChoices: read(build, 'GET user/notification/config', { tags: ['Viewer', 'Settings'] }),
    saveMailChoices: write(build, 'PUT user/notification/config', { tags: ['Settings'] }),
    mailFrequency: read(build, 'GET user/notification/digest', { tags: ['Viewer', 'Settings'] }),
    saveMailFrequency: write(build, 'PUT user/notification/digest', { tags: ['Settings'] }),
    ownLogins: read(build, 'GET connector/user/info', { tags: ['Viewer', 'Settings'] }),
    linkLogin: write(build, 'POST connector/user/binding'),
    unlinkLogin: write(build, 'DELETE connector/user/unbinding', { tags: ['Settings'] }),
    configurable: read(build, 'GET user/plugin/configs'),
    ownConfig: read(build, 'GET user/plugin/config'),
    saveOwnConfig: write(build, 'PUT user/plugin/config'),
  }),
});
