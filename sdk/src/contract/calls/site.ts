// The declaration that is emitted for this file names TypeBox's types.
import type {} from '@sinclair/typebox';
import { defineCalls } from '../call';
import { LanguageBundle, LanguageOptions } from '../shapes/languages';
import { SiteInfo } from '../shapes/settings';

export const siteCalls = defineCalls({
  'GET siteinfo': { summary: 'The settings that shape the interface', access: 'public', reply: SiteInfo },
  'GET language/options': { summary: 'The languages on offer', access: 'public', reply: LanguageOptions },
  'GET language/config': {
    summary: 'The strings of the language in Accept-Language; null for an unknown one',
    access: 'public',
    reply: LanguageBundle,
  },
});
