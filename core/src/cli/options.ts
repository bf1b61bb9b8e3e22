import { Command, InvalidArgumentError, Option } from 'commander';
import { OPTION_FORMATS } from '../operations/importers';

export interface SiteOptions {
  data: string;
  plugin?: string[];
}

/** A command with the options that every one takes. */
export function siteCommand(name: string): Command {
  return new Command(name)
    .addOption(new Option('--data <dir>', 'the data folder').env('ASKLOOM_DATA').default('./data'))
    .option('--plugin <dir>', 'also load the built plugin in this folder; repeatable', (dir, dirs: string[] = []) => [
      ...dirs,
      dir,
    ]);
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text.trim()) ? Number(text) : NaN;
    if (!(value >= min && value <= max))
      throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
    return value;
  };
}

function ofFormat(format: keyof typeof OPTION_FORMATS, expected: string): (typed: string) => string {
  return (typed) => {
    const value = OPTION_FORMATS[format](typed);
    if (value === undefined) throw new InvalidArgumentError(`It must be ${expected}.`);
    return value;
  };
}

export const siteAddress = ofFormat('url', 'the address of a site, such as https://example.org');

export const timeZone = ofFormat('time-zone', 'a name such as Asia/Shanghai or UTC');
