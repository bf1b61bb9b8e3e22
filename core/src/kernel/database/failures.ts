import { ConnectionError } from 'sequelize';

/** The driver's own code for a failure, whether or not Sequelize has wrapped it. */
export function driverCode(error: unknown): string | undefined {
  const failure = error as { code?: string; original?: { code?: string } } | undefined;
  return failure?.original?.code ?? failure?.code;
}

// PostgreSQL's classes for lost connections, exhausted resources and shutdowns, then SQLite's and the network's.
const OUTAGE = /^(08|53|57P|SQLITE_(BUSY|FULL|IOERR|READONLY|CANTOPEN)|ECONN)/;

/** Whether the database, rather than the statement, is at fault. */
export function isOutage(error: unknown): boolean {
  return error instanceof ConnectionError || OUTAGE.test(driverCode(error) ?? '');
}
