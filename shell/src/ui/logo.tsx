import type { ReactNode } from 'react';

export function Logo({ size = 26 }: { size?: number }): ReactNode {
  return (
    <svg
      width={size}
      height={size}
      viewBox="0 0 32 32"
      fill="none"
      stroke="currentColor"
      strokeWidth="2.4"
      strokeLinecap="round"
      strokeLinejoin="round"
      aria-hidden
    >
      <path d="M8.5 2.5h15a6 6 0 0 1 6 6v11a6 6 0 0 1-6 6H13.5L7 30v-4.7a6 6 0 0 1-4.5-5.8v-11a6 6 0 0 1 6-6z" />
      <path d="M13 8v12m6-12v12M10 11h12m-12 6h12" />
    </svg>
  );
}
