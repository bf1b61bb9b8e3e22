import { api, write } from '../../api/api';

export const authApi = api.injectEndpoints({
  endpoints: (build) => ({
    activate: write(build, 'POST user/email/verification'),
    resendActivation: write(build, 'POST user/email/verification/send'),
    logOut: write(build, 'GET user/logout', { quiet: true }),
  }),
});
