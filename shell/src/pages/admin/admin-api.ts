import { api, read, write } from '../../runtime/api';

/** For a page that an admin opens: another admin may have changed it since it was last read. */
export const FRESH = { refetchOnMountOrArgChange: true };

export const adminApi = api.injectEndpoints({
  endpoints: (build) => ({
    users: read(build, 'GET admin/users/page', { tags: ['Users'] }),
    roles: read(build, 'GET admin/roles', { tags: [] }),
    user: read(build, 'GET admin/user', { tags: ['Users'] }),
    setPassword: write(build, 'PUT admin/user/password'),
    editUser: write(build, 'PUT admin/user/profile', { tags: ['Users'] }),
    setRole: write(build, 'PUT admin/user/role', { tags: ['Users'] }),
    eraseUser: write(build, 'POST admin/user/erase', { tags: ['Users'], quiet: true }),
    giveAddresses: write(build, 'POST admin/users/addresses', { tags: ['Users'], quiet: true }),
    mergePreview: read(build, 'POST admin/user/merge/preview', { tags: [], quiet: true }),
    mergeUsers: write(build, 'POST admin/user/merge', { tags: ['Users', 'Thread', 'Viewer'], quiet: true }),
    userArchive: write(build, 'POST admin/user/archive', { quiet: true }),
    setStatus: write(build, 'PUT admin/user/status', { tags: ['Users'] }),
    resetFactors: write(build, 'DELETE admin/user/second-factors', { tags: ['Users'] }),
    endLogins: write(build, 'DELETE admin/user/sessions'),
    makeActivationLink: write(build, 'GET admin/user/activation'),
    mailActivationLink: write(build, 'POST admin/user/activation'),
    dashboard: read(build, 'GET admin/dashboard', { tags: ['Dashboard'] }),
    recount: write(build, 'GET admin/dashboard', { tags: ['Dashboard'] }),
    retryJobs: write(build, 'POST admin/jobs/retry', { tags: ['Dashboard'] }),
    mailFailures: read(build, 'GET admin/mail/failures', { tags: ['Settings'] }),
    allQuestions: read(build, 'GET admin/question/page', { tags: ['Thread'] }),
    allAnswers: read(build, 'GET admin/answer/page', { tags: ['Thread'] }),
    setQuestionStatus: write(build, 'PUT admin/question/status', { tags: ['Thread', 'NotificationStatus'] }),
    setAnswerStatus: write(build, 'PUT admin/answer/status', { tags: ['Thread', 'NotificationStatus'] }),
    siteLanguages: read(build, 'GET admin/language/options'),
    uploadBranding: write(build, 'POST file', { quiet: true }),
    allBadges: read(build, 'GET admin/badges', { tags: ['Badges'] }),
    setBadgeStatus: write(build, 'PUT admin/badge/status', { tags: ['Badges', 'NotificationStatus'] }),
    auditLog: read(build, 'GET admin/audit/page'),

    /** Any group of settings. `SettingsPage` gives it its types. */
    settings: build.query<unknown, string>({
      query: (name) => ({ name }),
      providesTags: ['Settings'],
      keepUnusedDataFor: 0,
    }),
    saveSettings: build.mutation<unknown, { name: string; input: object }>({
      query: (request) => request,
      invalidatesTags: ['Settings', 'Site'],
    }),
  }),
});

/** For what background work changes, such as the unsent mail after a retry. */
export const POLLED = { ...FRESH, pollingInterval: 5000, skipPollingIfUnfocused: true };
