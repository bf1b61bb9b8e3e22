// First, since loading the rest would already grow the heap.
import './heap';
import { Command } from 'commander';
import { packageVersion } from '../build';
import { messageOf, OperatorError } from '../kernel/errors';
import { backupCommand } from './backup';
import { checkCommand } from './check';
import { configCommand } from './config';
import { exportCommand } from './export';
import { addImporters, importCommand } from './import';
import { importRunCommand } from './import-run';
import { maintenanceCommand } from './maintenance';
import { passwdCommand } from './passwd';
import { pluginCommand } from './plugin';
import { resetSecondFactorCommand } from './reset-second-factor';
import { restoreCommand } from './restore';
import { seedCommand } from './seed';
import { startCommand } from './start';

// A log on a full disk, or a reader that has gone, is no reason to stop.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

const program = new Command('askloom')
  .description('A self-hosted question-and-answer site')
  .version(packageVersion())
  .addCommand(startCommand)
  .addCommand(seedCommand)
  .addCommand(importCommand)
  .addCommand(exportCommand)
  .addCommand(importRunCommand, { hidden: true })
  .addCommand(backupCommand)
  .addCommand(restoreCommand)
  .addCommand(checkCommand)
  .addCommand(passwdCommand)
  .addCommand(resetSecondFactorCommand)
  .addCommand(configCommand)
  .addCommand(maintenanceCommand)
  .addCommand(pluginCommand)
  .hook('preSubcommand', ({ args }, command) => (command === importCommand ? addImporters(args.slice(1)) : undefined));

program.parseAsync().catch((error: unknown) => {
  const wantsStack = !(error instanceof OperatorError) && process.env.LOG_LEVEL === 'debug';
  console.error(wantsStack ? error : `error: ${messageOf(error).replaceAll('\n', ' ')}`);
  process.exitCode = 1;
});
