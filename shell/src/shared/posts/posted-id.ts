import { repeatedIdOf } from '../../runtime/failure-reactions';

/** For a refusal to post. If an earlier try got through and only its reply was lost, gives that post's id. */
export function postedId(failure: unknown): string {
  const id = repeatedIdOf(failure);
  if (!id) throw failure;
  return id;
}
