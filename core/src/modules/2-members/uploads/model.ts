import path from 'node:path';
import { column, defineTable, type RowOf } from '../../../kernel/database';
import type { Site } from '../../1-base/site';

export const uploads = defineTable('uploads', {
  /** Under `/uploads/` in an address, and under `uploads` in the data folder. */
  path: column.text,
  userId: column.integer,
  /** What its owner called it. */
  filename: column.text,
  bytes: column.integer,
  /** The slug of the storage plugin that has it, or null for the data folder. */
  storage: column.nullable(column.text),
  createdAt: column.time,
});

export type Upload = RowOf<typeof uploads>;

export const uploadsDir = (site: Site): string => path.join(site.config.dataDir, 'uploads');
