import { Argument, type Command } from 'commander';
import { AGENT_CLIENTS, type AgentClient } from '../agents/install/installer.ts';
import { oneLine } from '../protocol/fence.ts';
import { connect } from '../supervisor/connection.ts';
import { print } from './output.ts';

const MARKS = { ok: 'ok   ', note: 'note ', fault: 'FAULT' };

async function install(target: AgentClient | 'print' | 'command'): Promise<void> {
  if (target === 'command') {
    const { installCommand } = await import('../agents/install/command.ts');
    const { path, onPath } = installCommand(connect());
    print(`Installed ${path}.${onPath ? '' : ' Add its folder to PATH.'}`);
    return;
  }
  const { installClient, mcpEntry } = await import('../agents/install/clients.ts');
  print(target === 'print' ? mcpEntry(connect()) : installClient(connect(), target).join('\n'));
}

async function uninstall(target: AgentClient | 'command'): Promise<void> {
  if (target === 'command') {
    const { uninstallCommand } = await import('../agents/install/command.ts');
    uninstallCommand(connect());
    return;
  }
  const { uninstallClient } = await import('../agents/install/clients.ts');
  print(uninstallClient(connect(), target).join('\n'));
}

async function doctor(): Promise<void> {
  const { coreFindings } = await import('../agents/doctor/core-checks.ts');
  const { clientFindings } = await import('../agents/doctor/client-checks.ts');
  for (const findings of [coreFindings, clientFindings]) {
    for await (const { subject, verdict, message, fix } of findings(connect())) {
      print(`${MARKS[verdict]} ${oneLine(`${subject}: ${message}`)}`);
      if (fix) print(`      Fix: ${oneLine(fix)}`);
      if (verdict === 'fault') process.exitCode = 1;
    }
  }
}

export function addAgentCommands(program: Command): void {
  program
    .command('install')
    .description(
      'set up an agent client; `print` gives the MCP entry for any other, `command` puts this command in ~/.local/bin',
    )
    .addArgument(new Argument('<client>', 'what to set up').choices([...AGENT_CLIENTS, 'print', 'command']))
    .showHelpAfterError()
    .action(install);
  program
    .command('uninstall')
    .description('undo `install`')
    .addArgument(new Argument('<client>', 'what to remove').choices([...AGENT_CLIENTS, 'command']))
    .action(uninstall);
  program
    .command('doctor')
    .description('check the whole chain with a real read, and give a fix for each fault')
    .action(doctor);
  program
    .command('mcp')
    .description('serve the Model Context Protocol on stdin and stdout')
    .action(async () => (await import('../agents/mcp/server.ts')).serveMcp(connect()));
  program
    .command('hook')
    .description('answer an event of the Claude Code or OpenCode plugin on stdin')
    .option('--timeout <seconds>', 'how long the client waits for the answer', '30')
    .action(async () => (await import('../agents/hook/run.ts')).runHook());
}
