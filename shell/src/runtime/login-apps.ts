import type { LoginApp } from '@askloom/sdk/contract';

/** WeCom's browser names WeChat too, so it comes first. */
const MARKS: [LoginApp, RegExp][] = [
  ['wecom', /wxwork/i],
  ['wechat', /micromessenger/i],
  ['dingtalk', /dingtalk/i],
  ['segmentfault', /segmentfault/i],
];

/** The app whose built-in browser this is, if any. */
export function appOf(userAgent: string): LoginApp | undefined {
  return MARKS.find(([, mark]) => mark.test(userAgent))?.[0];
}

/** Set by logging out. The user center still knows the person, and going there unasked would log them straight in again. */
export const STAYS_OUT_KEY = 'stays-out';
