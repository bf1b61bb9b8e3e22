import type { Submission, Verdict } from '@askloom/sdk/contract';
import { definePlugin } from '@askloom/sdk/server';
import type { Settings } from './settings';
import { findListed } from './words';

const LONGEST_EVIDENCE = 500;

function verdictOn({ title, tags, markdown, text, links, author }: Submission, rules: Settings): Verdict {
  if (author.role !== 'user') return { status: 'approved' };

  // Markup can split a word that readers see whole, and hide an address that they would follow.
  const everything = [title, ...tags, markdown, text].join('\n');
  const lists = { delete_directly: rules.reject_words, need_review: rules.hold_words };
  for (const status of ['delete_directly', 'need_review'] as const) {
    const word = findListed(lists[status], everything);
    if (word) return { status, reason: 'reason.word', evidence: word.slice(0, LONGEST_EVIDENCE) };
  }

  // The other rules are for newcomers, and an admin has let a bot in.
  if (author.isBot) return { status: 'approved' };
  if (author.reputation < rules.trusted_reputation && links.length > rules.link_limit) {
    return { status: 'need_review', reason: 'reason.links', evidence: links.join(' ').slice(0, LONGEST_EVIDENCE) };
  }
  const isNew = author.questionCount + author.answerCount < rules.first_posts;
  return isNew ? { status: 'need_review', reason: 'reason.first' } : { status: 'approved' };
}

export default definePlugin<{ settings: Settings }>({
  reviewer: { review: (submission, host) => verdictOn(submission, host.settings) },
});
