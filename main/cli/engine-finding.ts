/** `engine find` and `engine presets`: what there is to add. */
import type { Command } from 'commander';
import { findLocalServers } from '../models/local-servers.ts';
import { ENGINE_PRESETS } from '../protocol/engine-presets.ts';
import { oneLine } from '../protocol/fence.ts';
import { parseCount } from '../protocol/field-values.ts';
import { engineAddress } from '../protocol/locality.ts';
import { asArgument } from './arguments.ts';
import { type OutputForm, print, printJson, printTable } from './output.ts';

const sightOf = (sees?: boolean): string => (sees === undefined ? '' : sees ? 'takes images' : 'text only');

async function find({ port, json }: OutputForm & { port?: number[] }): Promise<void> {
  const servers = await findLocalServers(port);
  if (json) return printJson(servers);
  if (servers.length === 0)
    return print(
      'No Ollama, LM Studio or llama.cpp answered. Start one, give its --port, or run `sightbridge models add vision`.',
    );
  for (const { product, url, models } of servers) {
    print(`${product} at ${url}${models.length > 0 ? '' : ' has no models.'}`);
    if (models.length === 0) continue;
    printTable(models.map(({ name, sees }) => ['', oneLine(name), sightOf(sees)]));
    print(`Add one with: sightbridge engine add NAME --kind openai --url ${url} --model MODEL`);
  }
}

function listPresets(): void {
  printTable(Object.entries(ENGINE_PRESETS).map(([name, preset]) => [name, preset.model, engineAddress(preset)]));
  print('Add one with: sightbridge engine add PRESET --key-stdin');
}

export function addFindingCommands(engine: Command): void {
  engine
    .command('find')
    .description('look for Ollama, LM Studio and llama.cpp on this machine, and list their models')
    .option(
      '--port <number...>',
      'look at these ports (default: 11434, 1234 and 8080)',
      (text, earlier: number[] = []) => [...earlier, asArgument(parseCount)(text)],
    )
    .option('--json', 'print the servers as JSON')
    .action(find);
  engine.command('presets').description('list the hosted services that need only a key').action(listPresets);
}
