import { setFlagsFromString } from 'node:v8';

/** What V8 may spend to save time: a factor for its young generation, and by how much the old one may outgrow what is in use. */
export const heapRoom = { youngFactor: 1, growingPercent: 30 };

/** For a command that does one long piece of work and exits, before it starts its plugins. */
export function hurry(): void {
  Object.assign(heapRoom, { youngFactor: 4, growingPercent: 50 });
  setFlagsFromString(`--heap-growing-percent=${heapRoom.growingPercent}`);
}
