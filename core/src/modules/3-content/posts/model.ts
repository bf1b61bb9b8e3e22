export const STATUS_WORDS = { normal: 'available', closed: 'closed', deleted: 'deleted', pending: 'pending' } as const;

export type PostStatus = keyof typeof STATUS_WORDS;
