import { type AskProps, Button, Muted, Row, useTranslate } from '@askloom/sdk/ui';
import { type ReactNode, useEffect, useState } from 'react';
import type { Match } from '../template';
import { GuidanceCards } from './guidance';
import { useMatches } from './use-matches';

const linesOf = (text: string): string[] => text.split('\n').flatMap((line) => line.trim() || []);

/** Filling a template in leaves most of its lines. This holds for a draft from another day too. */
function isWrittenOn(body: string, template: Match): boolean {
  const lines = linesOf(template.body);
  return lines.filter((line) => body.includes(line)).length > lines.length / 2;
}

/** Starts the body with the best template, and offers the others. What has been typed is only ever added to. */
export function Starter({ values, change, startBodyWith }: AskProps): ReactNode {
  const t = useTranslate();
  const { templates } = useMatches(values);
  const [chosenKey, choose] = useState<string>();
  const usable = templates.filter(({ body }) => body.trim());
  const current = usable.find(({ key }) => key === chosenKey) ?? usable[0];
  const text = current?.body ?? '';
  useEffect(() => startBodyWith(text), [startBodyWith, text]);

  const { body } = values;
  const isUntouched = body === text || body.trim() === '';
  const offered = usable.filter((template) => (isUntouched ? template.body !== body : !isWrittenOn(body, template)));
  const take = (template: Match): void => {
    if (!isUntouched) return change({ body: `${body.trimEnd()}\n\n${template.body}` });
    choose(template.key);
    startBodyWith(template.body);
  };

  return (
    <>
      <GuidanceCards templates={templates} inForm />
      {offered.length > 0 && (
        <Row>
          <Muted>{t(isUntouched ? 'ask.start_from' : 'ask.add')}</Muted>
          {offered.map((template) => (
            <Button key={template.key} onClick={() => take(template)}>
              <bdi>{template.name}</bdi>
            </Button>
          ))}
        </Row>
      )}
    </>
  );
}
