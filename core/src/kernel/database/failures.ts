import { ConnectionError } from 'sequelize';
import { messageOf } from '../errors';

/** The driver's own code for a failure, whether or not Sequelize has wrapped it. */
export function driverCode(error: unknown): string | undefined {
  const failure = error as { code?: string; original?: { code?: string } } | undefined;
  return failure?.original?.code ?? failure?.code;
}

// In each, PostgreSQL's codes, then SQLite's, then the system's.
const UNWRITABLE = /^(53100|25006|SQLITE_(FULL|IOERR|READONLY|CANTOPEN)|ENOSPC|EDQUOT|EFBIG|EROFS|EACCES)/;
const UNREACHABLE = /^(08|53|57|55P03|25P03|SQLITE_BUSY|ECONN|EPIPE|ETIMEDOUT)/;

/** pg gives these no code. */
const CONNECTION_LOST = /^(Connection terminated|Client has encountered a connection error|Client was closed)/;

/** Whether a disk is full, or cannot be written to. */
export function isUnwritable(error: unknown): boolean {
  return UNWRITABLE.test(driverCode(error) ?? '');
}

/** Whether the database or its disk, rather than the statement, is at fault. */
export function isOutage(error: unknown): boolean {
  return (
    error instanceof ConnectionError ||
    isUnwritable(error) ||
    UNREACHABLE.test(driverCode(error) ?? '') ||
    CONNECTION_LOST.test(messageOf(error))
  );
}
