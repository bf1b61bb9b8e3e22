// Snowball's stemmers, and which of them a word gets.
import { stemmer as arabic } from '@orama/stemmers/arabic';
import { stemmer as armenian } from '@orama/stemmers/armenian';
import { stemmer as danish } from '@orama/stemmers/danish';
import { stemmer as dutch } from '@orama/stemmers/dutch';
import { stemmer as english } from '@orama/stemmers/english';
import { stemmer as finnish } from '@orama/stemmers/finnish';
import { stemmer as french } from '@orama/stemmers/french';
import { stemmer as german } from '@orama/stemmers/german';
import { stemmer as greek } from '@orama/stemmers/greek';
import { stemmer as hungarian } from '@orama/stemmers/hungarian';
import { stemmer as hindi } from '@orama/stemmers/indian';
import { stemmer as indonesian } from '@orama/stemmers/indonesian';
import { stemmer as irish } from '@orama/stemmers/irish';
import { stemmer as italian } from '@orama/stemmers/italian';
import { stemmer as lithuanian } from '@orama/stemmers/lithuanian';
import { stemmer as norwegian } from '@orama/stemmers/norwegian';
import { stemmer as portuguese } from '@orama/stemmers/portuguese';
import { stemmer as romanian } from '@orama/stemmers/romanian';
import { stemmer as russian } from '@orama/stemmers/russian';
import { stemmer as spanish } from '@orama/stemmers/spanish';
import { stemmer as swedish } from '@orama/stemmers/swedish';
import { stemmer as tamil } from '@orama/stemmers/tamil';
import { stemmer as turkish } from '@orama/stemmers/turkish';
import { fold } from './words';

const IN_LATIN_SCRIPT = {
  da: danish,
  de: german,
  en: english,
  es: spanish,
  fi: finnish,
  fr: french,
  ga: irish,
  hu: hungarian,
  id: indonesian,
  it: italian,
  lt: lithuanian,
  nl: dutch,
  no: norwegian,
  pt: portuguese,
  ro: romanian,
  sv: swedish,
  tr: turkish,
};

export type Language = keyof typeof IN_LATIN_SCRIPT;

const isLanguage = (code: string): code is Language => code in IN_LATIN_SCRIPT;

/** Those that the admin chose, or else the site's. On a site in another script, Latin text is taken for English. */
export function languagesOf(chosen: string[], siteLanguage: string): Language[] {
  const own = siteLanguage.replace(/_.*/, '').replace(/^n[bn]$/, 'no');
  const known = (chosen.length > 0 ? chosen : [own]).filter(isLanguage).sort();
  return known.length > 0 ? known : ['en'];
}

const ARABIC_ARTICLE = /^(?:[وفبك]?ال|لل)(?=.{3})/;

/** The stemmer takes other endings off a word with the article than without, so it gets both. */
function arabicStems(word: string): string[] {
  const bare = word.replace(ARABIC_ARTICLE, '');
  return [arabic(`ال${bare}`), arabic(bare)];
}

const BY_SCRIPT: [RegExp, (word: string) => string | string[]][] = [
  [/^\p{sc=Cyrillic}/u, russian],
  [/^\p{sc=Arabic}/u, arabicStems],
  [/^\p{sc=Greek}/u, greek],
  [/^\p{sc=Devanagari}/u, hindi],
  [/^\p{sc=Armenian}/u, armenian],
  [/^\p{sc=Tamil}/u, tamil],
];

/** Folded. The stemmers for Latin script need a word's accents. */
export function stemsOf(word: string, languages: Language[]): string[] {
  if (!/^[\p{L}\p{M}\p{Cf}]{3,}$/u.test(word)) return [];
  const stemmer = BY_SCRIPT.find(([script]) => script.test(word))?.[1];
  const stems = stemmer
    ? [stemmer(fold(word))].flat()
    : languages.map((language) => IN_LATIN_SCRIPT[language](word.toLowerCase().normalize('NFC')));
  return stems.map(fold).filter((stem) => stem.length > 1);
}
