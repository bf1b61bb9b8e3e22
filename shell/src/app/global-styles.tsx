import type { SiteInfo } from '@askloom/sdk/contract';
import { GlobalStyle } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { createGlobalStyle } from 'styled-components';
import { paletteCss } from './palette';

const ThemeStyle = createGlobalStyle<{ $colour: string }>`
  html { ${({ $colour }) => paletteCss($colour)} }
`;

export const primaryColourOf = (info?: SiteInfo): string | undefined =>
  info?.theme.theme_config[info.theme.theme]?.primary_color;

export function GlobalStyles({ colour }: { colour?: string }): ReactNode {
  return (
    <>
      <GlobalStyle />
      {colour && <ThemeStyle $colour={colour} />}
    </>
  );
}
