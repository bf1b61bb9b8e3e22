import type { ComponentProps, ReactNode } from 'react';
import { css, keyframes, styled } from 'styled-components';
import { Link, type LinkProps } from './link';

const VARIANTS = {
  primary: css`
    background: var(--primary-fill);
    color: var(--on-primary);
  `,
  secondary: css`
    border-color: var(--border-strong);
    background: var(--surface-raised);
    color: var(--text);
  `,
  danger: css`
    background: #bd2430;
    color: #fff;
  `,
  plain: css`
    padding-inline: var(--space-2);
    background: none;
    color: inherit;
  `,
};

interface Look {
  variant?: keyof typeof VARIANTS;
  /** Fills its container's width. */
  wide?: boolean;
}

const spin = keyframes`
  to { rotate: 1turn; }
`;

interface StyleProps {
  $variant: keyof typeof VARIANTS;
  $wide?: boolean;
}

const buttonStyle = css<StyleProps>`
  display: inline-flex;
  align-items: center;
  justify-content: center;
  gap: var(--space-2);
  inline-size: ${({ $wide }) => ($wide ? '100%' : 'fit-content')};
  min-block-size: 36px;
  padding: var(--space-1) var(--space-4);
  border: 1px solid transparent;
  border-radius: var(--radius);
  font-weight: 500;
  white-space: nowrap;
  cursor: pointer;
  ${({ $variant }) => VARIANTS[$variant]}

  &:hover {
    box-shadow: inset 0 0 0 100vmax color-mix(in srgb, currentColor 9%, transparent);
    text-decoration: none;
  }
  &:disabled {
    opacity: 0.55;
    cursor: not-allowed;
  }
  &[aria-busy='true']::before {
    content: '';
    inline-size: 1em;
    block-size: 1em;
    border: 2px solid;
    border-inline-end-color: transparent;
    border-radius: 50%;
    animation: ${spin} 0.8s linear infinite;
  }
`;

const StyledButton = styled.button<StyleProps>`
  ${buttonStyle}
`;

const StyledLink = styled(Link)<StyleProps>`
  ${buttonStyle}
`;

export type ButtonProps = ComponentProps<'button'> & Look & { busy?: boolean };

/** While `busy` it shows that it is working and ignores clicks, yet keeps the focus. */
export function Button({ variant = 'secondary', wide, busy = false, onClick, ...props }: ButtonProps): ReactNode {
  return (
    <StyledButton
      type="button"
      data-part="button"
      data-variant={variant}
      {...props}
      $variant={variant}
      $wide={wide}
      aria-busy={busy}
      onClick={busy ? (event) => event.preventDefault() : onClick}
    />
  );
}

/** A link that looks like a button. */
export function ButtonLink({ variant = 'secondary', wide, ...props }: LinkProps & Look): ReactNode {
  return <StyledLink data-part="button" data-variant={variant} {...props} $variant={variant} $wide={wide} />;
}
