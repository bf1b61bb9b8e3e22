import { ERRORS, type Reason } from '@askloom/sdk/contract';

/** The values for a message's placeholders. A message among them is translated too, and a function is given the language. */
export type MessageValues = Record<string, string | number | Message | ((language: string) => string)>;

export interface Message {
  key: string;
  values?: MessageValues;
}

export interface FieldProblem extends Message {
  field: string;
}

interface RefusalOptions {
  values?: MessageValues;
  /** Shows the message under this field of the request. */
  field?: string;
  /** Blames several fields, each with a message of its own. */
  problems?: FieldProblem[];
  /** The text, where the reason's usual one says too little. */
  message?: Message;
  /** Where one call differs from the catalogue. */
  status?: number;
  data?: object;
}

/** A request that the site declines, for a reason from the catalogue. Anything else thrown is a fault. */
export class Refusal extends Error {
  readonly status: number;
  readonly text: Message;
  readonly problems: FieldProblem[];
  readonly data: object | null;

  constructor(
    readonly reason: Reason,
    { values, field, problems, message, status, data }: RefusalOptions = {},
  ) {
    super(reason);
    const entry: { status: number; data?: object } = ERRORS[reason];
    this.status = status ?? entry.status;
    this.text = message ?? { key: reason, values };
    this.problems = problems ?? (field ? [{ field, ...this.text }] : []);
    this.data = (data ?? entry.data) ? { ...entry.data, ...data } : null;
  }
}

/** The refusal of one field's value. */
export function invalid(field: string, key: string, values?: MessageValues): Refusal {
  return new Refusal('base.request_format_error', { field, message: { key, values } });
}

/** Work that was stopped or refused for passing a limit. The message says which. */
export class LimitError extends Error {}

/** A problem that whoever runs the command can put right. It is shown as one line, without a stack. */
export class OperatorError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
