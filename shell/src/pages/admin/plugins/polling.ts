/** A plugin can start to fail while its admin is looking, so its pages keep reading. */
export const LIVE = { refetchOnMountOrArgChange: true, pollingInterval: 5000, skipPollingIfUnfocused: true };
