import { Fragment, type ReactNode } from 'react';

/** `marks` are the starts and ends of the matches in a text, in order. */
export function Highlight({ text, marks }: { text: string; marks: number[][] }): ReactNode {
  return (
    <>
      {marks.map(([start, end], at) => (
        <Fragment key={at}>
          {text.slice(marks[at - 1]?.[1] ?? 0, start)}
          <mark>{text.slice(start, end)}</mark>
        </Fragment>
      ))}
      {text.slice(marks.at(-1)?.[1] ?? 0)}
    </>
  );
}
