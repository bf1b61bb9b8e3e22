import { randomInt } from 'node:crypto';
import { GLYPHS } from './glyphs';

const ALPHABET = Object.keys(GLYPHS);
const LENGTH = 5;

export function newCode(): string {
  return Array.from({ length: LENGTH }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
}

export function isSameCode(expected: string, typed: string): boolean {
  return typed.trim().toUpperCase() === expected;
}
