import { Type, type Static } from '@sinclair/typebox';
import { OneOf, Text, TextUpTo } from './primitives';

export const DefaultAvatar = OneOf(['system', 'gravatar']);

export const InterfaceSettings = Type.Object({
  language: Text({ min: 2, max: 128 }),
  detect_language: Type.Boolean({ description: 'Pages follow Accept-Language, for whoever has not chosen a language' }),
  time_zone: Type.String({ minLength: 2, maxLength: 128, description: 'An IANA name' }),
  default_avatar: DefaultAvatar,
});

const ImageAddress = TextUpTo(512);

export const BrandingSettings = Type.Object({
  logo: ImageAddress,
  mobile_logo: ImageAddress,
  square_icon: ImageAddress,
  favicon: ImageAddress,
});

export const ThemeOptions = Type.Array(Type.Object({ label: Type.String(), value: Type.String() }));

export const ThemeLook = Type.Object({ navbar_style: OneOf(['colored', 'light']), primary_color: TextUpTo(100) });

export const ThemeSettings = Type.Object({
  theme: Type.String(),
  color_scheme: OneOf(['system', 'light', 'dark']),
  theme_config: Type.Record(Type.String(), ThemeLook),
  theme_options: ThemeOptions,
});

const Code = TextUpTo(65_536);

export const CustomCode = Type.Object({
  custom_css: Code,
  custom_head: Code,
  custom_header: Code,
  custom_footer: Code,
  custom_sidebar: Code,
});
export type CustomCode = Static<typeof CustomCode>;

const Original = Type.String({ maxLength: 200_000, description: 'Markdown, or only the address of a page elsewhere' });
const Parsed = Type.String({ description: 'The site renders this itself, and ignores it in a request' });

export const LegalTexts = Type.Partial(
  Type.Object({
    terms_of_service_original_text: Original,
    terms_of_service_parsed_text: Parsed,
    privacy_policy_original_text: Original,
    privacy_policy_parsed_text: Parsed,
  }),
);
export type LegalTexts = Static<typeof LegalTexts>;
