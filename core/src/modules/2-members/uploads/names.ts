// The name of a post's image says its size, so a page keeps room for it without looking anything up.
import { randomBytes } from 'node:crypto';
import type { ImageSize } from './images/tasks';

const SIZED_ADDRESS = /\/uploads\/post\/[\da-f]{24}_(\d{1,8})x(\d{1,8})\.\w+$/;

export function newFileName(extension: string, size?: ImageSize): string {
  return `${randomBytes(12).toString('hex')}${size ? `_${size.width}x${size.height}` : ''}.${extension}`;
}

export function imageSizeIn(address: string): ImageSize | undefined {
  const [, width, height] = SIZED_ADDRESS.exec(address) ?? [];
  return width ? { width: Number(width), height: Number(height) } : undefined;
}
