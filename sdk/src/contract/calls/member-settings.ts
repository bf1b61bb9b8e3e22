import { Type, type Static } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { LIMITS } from '../limits';
import { SetsFields } from '../shapes/fields';
import { Captcha, Code, Email, OneOf, Password, TextUpTo } from '../shapes/primitives';
import { SignedInUser } from '../shapes/users';

/** Empty for an account that has none. */
const PresentPassword = Type.Optional(TextUpTo(256));

const Channel = Type.Object({ key: Type.Literal('email'), enable: Type.Boolean() });

const MailChoices = Type.Object({
  inbox: Channel,
  all_new_question: Channel,
  all_new_question_for_following_tags: Channel,
});
export type MailKind = keyof Static<typeof MailChoices>;

const DigestChoice = Type.Object({
  frequency: OneOf(['each', 'daily', 'weekly'], 'A mail for each new question, or a digest in their place'),
});
export type MailFrequency = Static<typeof DigestChoice>['frequency'];

export const memberSettingsCalls = defineCalls({
  'PUT user/info': {
    summary: "Change the caller's profile; what is left out, or locked by the admin, stays",
    access: 'activated',
    input: Type.Partial(
      Type.Object({
        display_name: TextUpTo(LIMITS.name.max),
        username: TextUpTo(LIMITS.name.max),
        avatar: Type.Partial(
          Type.Object({ type: OneOf(['', 'default', 'gravatar', 'custom']), custom: TextUpTo(10_000) }),
        ),
        bio: TextUpTo(LIMITS.bio.max),
        website: TextUpTo(LIMITS.website.max),
        location: TextUpTo(LIMITS.location.max),
        ...SetsFields,
      }),
    ),
  },
  'PUT user/password': {
    summary: "Change the caller's password, ending their other tokens. Their address must be verified",
    access: 'login',
    scope: 'none',
    input: Type.Object({ ...Captcha, old_pass: PresentPassword, pass: Password }),
  },
  'POST user/email/change/code': {
    summary: "Mail a link to the caller's new address; a verified account gives its password",
    access: 'login',
    scope: 'none',
    input: Type.Object({ ...Captcha, e_mail: Email, pass: PresentPassword }),
  },
  'PUT user/email': {
    summary: 'Switch to the new address with the code from that link, and log in',
    access: 'public',
    input: Type.Object({ code: Code }),
    reply: SignedInUser,
  },
  'PUT user/interface': {
    summary: "Choose the caller's language and colour scheme",
    access: 'activated',
    input: Type.Object({
      language: Type.String({ maxLength: 100, description: 'From language/options, or "Default"' }),
      color_scheme: Type.String({
        maxLength: 100,
        description: 'system, light or dark; anything else follows the site',
      }),
    }),
  },
  'GET user/notification/config': { summary: 'Which mail the caller wants', access: 'activated', reply: MailChoices },
  'PUT user/notification/config': {
    summary: 'Choose which mail the caller wants',
    access: 'activated',
    input: Type.Partial(Type.Mapped(Type.KeyOf(MailChoices), () => Type.Object({ enable: Type.Boolean() }))),
  },
  'GET user/notification/digest': {
    summary: 'How often the caller is mailed about new questions',
    access: 'activated',
    reply: DigestChoice,
  },
  'PUT user/notification/digest': {
    summary: 'Choose how often. If no mail about new questions is on, a digest switches on that for followed tags',
    access: 'activated',
    input: DigestChoice,
  },
  'PUT user/notification/unsubscribe': {
    summary: 'Stop the kind of mail that this code came in',
    access: 'public',
    input: Type.Object({ code: Code }),
  },
});
