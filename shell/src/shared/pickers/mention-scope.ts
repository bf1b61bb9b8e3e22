import type { Input, SpaceBrief } from '@askloom/sdk/contract';
import { createContext } from 'react';

type MentionScope = Pick<Input<'GET user/info/search'>, 'question_id' | 'space'>;

/** The question or the space that is being written in. Pickers then offer only the people who can read it. */
export const MentionScopeContext = createContext<MentionScope | undefined>(undefined);

/** Only a restricted space's questions need one. */
export const scopeOf = (questionId: string, space?: SpaceBrief): MentionScope | undefined =>
  space?.is_restricted ? { question_id: questionId, space: space.slug } : undefined;
