import type { FieldValue, FieldValues, FieldView, Input } from '@askloom/sdk/contract';
import { useHasFields } from '../../plugins/slot';
import { api, read } from '../../runtime/api';
import { type Thunk, useAppDispatch } from '../../runtime/store';

export const fieldFormApi = api.injectEndpoints({
  endpoints: (build) => ({
    formFields: read(build, 'GET fields/form', { tags: ['Viewer', 'FieldForm'], quiet: true }),
    profileFields: read(build, 'GET personal/user/info', { tags: ['Viewer', 'Users'], quiet: true }),
  }),
});

/** What a form holds: only what was typed, so that a field which was left alone follows its saved value. */
export type Typed = Partial<Record<string, string | boolean>>;

export const NO_FIELDS: { fields: Typed } = { fields: {} };

/** What a form's fields are for. */
export interface FieldForm {
  about: Input<'GET fields/form'>;
  /** Of a post or a tag that is being edited. Only what differs from these is sent. */
  edited?: FieldValues;
  /** Of a profile, whose saved values are read for the form. */
  username?: string;
}

/** Cut to what the call takes, which is more than a question may have. */
export const tagsParam = (slugs: string[]): string => slugs.join().slice(0, 2000);

/** What an input shows, as the field's type. An empty one is "", which clears the field. */
function valueOf({ type }: FieldView, shown: FieldValue = ''): FieldValue {
  if (type === 'boolean') return shown === true;
  const text = String(shown).trim();
  return type === 'number' && text ? Number(text) : text;
}

const ONCE = { subscribe: false };

function valuesToSend({ about, edited, username }: FieldForm, typed: Typed): Thunk<Promise<FieldValues | undefined>> {
  return async (dispatch) => {
    const { formFields, profileFields } = fieldFormApi.endpoints;
    // The last tag may have been added a moment ago, and its fields be on their way.
    const form = await dispatch(formFields.initiate(about, ONCE));
    const profile =
      username && form.data?.length ? await dispatch(profileFields.initiate({ username }, ONCE)) : undefined;
    const unread = [form, profile].find((reading) => reading && !reading.data);
    // The form says that its fields are missing. It can do without them, unless that would drop what was typed.
    // eslint-disable-next-line @typescript-eslint/only-throw-error -- The form shows it as any failed call's.
    if (unread && Object.values(typed).some(Boolean)) throw unread.error;
    if (unread) return undefined;

    const saved = new Map(Object.entries(edited ?? profile?.data?.fields ?? {}));
    // Whoever corrects someone else's post or profile need not know what its required fields should say.
    const sendsOnlyChanges = edited !== undefined || about.object_id !== undefined;
    const given = new Map(Object.entries(typed));
    const entries = (form.data ?? []).flatMap((field): [string, FieldValue][] => {
      const value = valueOf(field, given.get(field.name) ?? saved.get(field.name));
      return sendsOnlyChanges && value === valueOf(field, saved.get(field.name)) ? [] : [[field.name, value]];
    });
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  };
}

/** Gives a function that makes a request's `fields`, of those that the form shows. */
export function useFieldsToSend(): (form: FieldForm, typed: Typed) => Promise<FieldValues | undefined> {
  const dispatch = useAppDispatch();
  const hasFields = useHasFields();
  return async (form, typed) => (hasFields ? dispatch(valuesToSend(form, typed)) : undefined);
}
