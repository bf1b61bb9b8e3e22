import { Type } from '@sinclair/typebox';
import type { Strings } from '../page';
import { Nullable } from './primitives';

const StringTree = Type.Unsafe<Strings>({ type: 'object' });

export const LanguageOptions = Type.Array(
  Type.Object({
    label: Type.String(),
    value: Type.String(),
    progress: Type.Integer({ minimum: 0, maximum: 100, description: 'The percentage that is translated' }),
  }),
);

/** `ui` stays empty, so that a client written for Apache Answer keeps its own strings. */
export const LanguageBundle = Nullable(Type.Object({ ui: StringTree, shell: StringTree }));
