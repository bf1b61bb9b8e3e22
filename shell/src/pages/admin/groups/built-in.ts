import { BUILT_IN_GROUPS } from '@askloom/sdk/contract';

type BuiltIn = keyof typeof BUILT_IN_GROUPS;

/** Which of the groups that every site has this is, if any. */
export function builtInNameOf(groupId: string): BuiltIn | undefined {
  return (Object.keys(BUILT_IN_GROUPS) as BuiltIn[]).find((name) => String(BUILT_IN_GROUPS[name]) === groupId);
}
