/** Stack Exchange puts this question and this answer, which nobody wrote and which state falsehoods, into its dumps. */
export const INVENTED_POSTS = [1_000_000_001, 1_000_000_010];
