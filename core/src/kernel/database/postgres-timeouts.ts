/**
 * A node that freezes in a transaction keeps its locks until the idle timeout ends its session. Its other
 * transactions may be waiting for the same locks, and would each keep them as long again, so the lock timeout
 * is shorter and ends those first. The last ends a session that is stuck sending rows to such a node.
 */
const TIMEOUTS = {
  lock_timeout: '4s',
  idle_in_transaction_session_timeout: '8s',
  statement_timeout: '30s',
  tcp_user_timeout: '8s',
};

/** A statement rather than start-up parameters, which connection poolers refuse. */
export const SET_TIMEOUTS = Object.entries(TIMEOUTS)
  .map(([name, time]) => `SET ${name} = '${time}'`)
  .join('; ');

/** Lasts until the end of the transaction. */
export const LIFT_TIMEOUTS = "SELECT set_config('lock_timeout', '0', true), set_config('statement_timeout', '0', true)";
