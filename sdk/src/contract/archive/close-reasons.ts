import { DUPLICATE_REASON } from '../statuses';

/** The `reason_type` for each `close_reason` of an archive. */
export const CLOSE_REASONS = { duplicate: DUPLICATE_REASON, off_topic: 63, unclear: 64, other: 59 };
