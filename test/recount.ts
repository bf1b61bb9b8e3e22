// A report's figures, counted from a Stack Exchange dump's own rows. It shares no code with the importer or the plugin.
import { readFileSync } from 'node:fs';

const NAMED_ENTITIES = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

const decoded = (text) =>
  text.replace(
    /&(\w+);|&#(\w+);/g,
    (_, name, code) => NAMED_ENTITIES[name] ?? String.fromCodePoint(Number(`0${code}`)),
  );

function rowsOf(dir, file) {
  return [...readFileSync(`${dir}/${file}.xml`, 'utf8').matchAll(/<row (.*?)\/>\r?$/gm)].map(([, row]) =>
    Object.fromEntries([...row.matchAll(/(\w+)="([^"]*)"/g)].map(([, key, value]) => [key, decoded(value)])),
  );
}

const timeOf = (row) => Date.parse(`${row.CreationDate}Z`);
const sum = (numbers) => numbers.reduce((total, number) => total + Number(number), 0);

function median(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  if (sorted.length === 0) return null;
  return sorted.length % 2 ? sorted[(sorted.length - 1) / 2] : sum(sorted.slice(sorted.length / 2 - 1).slice(0, 2)) / 2;
}

/** Returns a function that counts for two dates and perhaps a tag. */
export function recounter(dir, timeZone) {
  const [posts, comments, users] = ['Posts', 'Comments', 'Users'].map((file) => rowsOf(dir, file));
  const format = new Intl.DateTimeFormat('en-CA', { timeZone });
  const dayOf = (row) => format.format(timeOf(row));
  const postWith = (id) => posts.find(({ Id }) => Id === id);
  const threadOf = (post) => (post?.PostTypeId === '2' ? postWith(post.ParentId) : post);
  const tagsOf = (question) => question.Tags.match(/[^<>|]+/g);
  const answersTo = (question) => posts.filter(({ ParentId }) => ParentId === question.Id);
  const isAccepted = (answer) => threadOf(answer).AcceptedAnswerId === answer.Id;
  // An author who has left is known only by name.
  // Community is a bot.
  const isByMember = (row) => authorOf(row) !== '-1';
  const authorOf = (row) => row.OwnerUserId ?? row.UserId ?? `named ${row.OwnerDisplayName ?? row.UserDisplayName}`;
  const nameOf = (author) => users.find(({ Id }) => Id === author)?.DisplayName ?? author.replace('named ', '');

  function figuresOf(questions) {
    const waits = (isWanted) =>
      questions.flatMap((question) => {
        const times = answersTo(question).filter(isWanted).map(timeOf);
        return times.length > 0 ? Math.max(0, Math.min(...times) - timeOf(question)) : [];
      });
    const [first, accepted] = [waits(() => true), waits(isAccepted)];
    return {
      questions: questions.length,
      answered: first.length,
      accepted: accepted.length,
      firstAnswerMs: median(first),
      acceptedAnswerMs: median(accepted),
    };
  }

  return ({ from = '', to, tag }) => {
    const counts = (row, thread) =>
      thread?.PostTypeId === '1' && dayOf(row) >= from && dayOf(row) <= to && (!tag || tagsOf(thread).includes(tag));
    const written = posts.filter((post) => counts(post, threadOf(post)));
    const questions = written.filter(({ PostTypeId }) => PostTypeId === '1');
    const commented = comments.filter((comment) => counts(comment, threadOf(postWith(comment.PostId))));
    const activeMembers = new Set([...written, ...commented].filter(isByMember).map(authorOf)).size;

    return {
      totals: { ...figuresOf(questions), articles: 0, activeMembers },
      /** For a day, a month or a year, as the start of its dates. */
      during: (prefix) => figuresOf(questions.filter((question) => dayOf(question).startsWith(prefix))),
      tags: [...new Set(questions.flatMap(tagsOf))].map((slug) => ({
        slug,
        ...figuresOf(questions.filter((question) => tagsOf(question).includes(slug))),
      })),
      contributors: [...new Set(written.filter(isByMember).map(authorOf))].map((author) => {
        const own = written.filter((post) => authorOf(post) === author);
        const answers = own.filter(({ PostTypeId }) => PostTypeId === '2');
        return {
          name: nameOf(author),
          score: sum(own.map(({ Score }) => Score)),
          answers: answers.length,
          accepted: answers.filter(isAccepted).length,
          questions: own.length - answers.length,
          articles: 0,
        };
      }),
      mostRead: questions.map(({ Title, ViewCount }) => ({ title: Title, views: Number(ViewCount) })),
    };
  };
}
