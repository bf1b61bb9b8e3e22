import { createHash, timingSafeEqual } from 'node:crypto';
import type { SettingProblem } from '@askloom/sdk/server';
import type { Workspace } from './types';

/** Slack's have 32 characters, and Mattermost's 26. */
const SHORTEST_SECRET = 16;

const hashOf = (text: string): Buffer => createHash('sha256').update(text).digest();

/** Takes the same time wherever they differ. */
export const isSame = (given: string, wanted: string): boolean => timingSafeEqual(hashOf(given), hashOf(wanted));

/** A request is known by its secret alone. Settings that were saved while the plugin was off have had no check. */
export function workspaceProvenBy(
  workspaces: Workspace[],
  service: Workspace['service'],
  isProof: (secret: string) => boolean,
): Workspace | undefined {
  const proven = workspaces.filter((workspace) => {
    const secret = workspace.secret.trim();
    return workspace.service === service && secret.length >= SHORTEST_SECRET && isProof(secret);
  });
  return proven.length === 1 ? proven[0] : undefined;
}

export function secretProblems(workspaces: Workspace[]): SettingProblem[] {
  const secrets = workspaces.map(({ secret }) => secret.trim());
  return secrets.flatMap((secret, index) => {
    const field = `workspaces.${index}.secret`;
    if (secret.length < SHORTEST_SECRET) return { field, message: 'secret.short' };
    return secrets.indexOf(secret) < index ? { field, message: 'secret.shared' } : [];
  });
}
