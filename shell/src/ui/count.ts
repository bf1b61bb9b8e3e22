import { styled } from 'styled-components';

/** A small number beside an icon or a label. */
export const Count = styled.span`
  min-inline-size: 18px;
  padding-inline: 5px;
  border-radius: 9px;
  background: #bd2430;
  color: #fff;
  font-size: 0.75rem;
  font-weight: 600;
  line-height: 18px;
  text-align: center;
`;

export const shortCount = (count: number): string => (count > 99 ? '99+' : String(count));
