/** The library puts what the provider said beside its own message. Tokens and secrets are in neither. */
export function explain(error: unknown): string {
  const {
    message,
    error: code,
    error_description: detail,
    cause,
  } = error as Error & Record<string, string | undefined>;
  return [message, code, detail, cause instanceof Error && explain(cause)].filter(Boolean).join(': ');
}
