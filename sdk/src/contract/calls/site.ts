import { Type } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { LegalTexts } from '../shapes/appearance';
import { LanguageBundle, LanguageOptions } from '../shapes/languages';
import { OneOf, Text } from '../shapes/primitives';
import { SiteInfo } from '../shapes/settings';

export const siteCalls = defineCalls({
  'GET siteinfo': {
    summary: 'The settings that shape the interface',
    access: 'public',
    cacheable: true,
    reply: SiteInfo,
  },
  'GET siteinfo/legal': {
    summary: 'The terms of service or the privacy policy. A key that is empty is left out',
    access: 'public',
    input: Type.Object({ info_type: OneOf(['tos', 'privacy']) }),
    reply: LegalTexts,
  },
  'GET siteinfo/introduction': {
    summary: 'What the admin has written for the top of the home page',
    access: 'optional',
    cacheable: true,
    reply: Type.Object({ html: Type.String() }),
  },
  'GET language/options': { summary: 'The languages on offer', access: 'public', reply: LanguageOptions },
  'GET language/config': {
    summary: 'The strings of the language in Accept-Language; null for an unknown one',
    access: 'public',
    cacheable: true,
    reply: LanguageBundle,
  },
  'PUT language': {
    summary: "Keeps a browser's choice of language in a cookie. `Default` forgets it",
    access: 'public',
    input: Type.Object({ language: Text({ min: 1, max: 128 }) }),
  },
});
