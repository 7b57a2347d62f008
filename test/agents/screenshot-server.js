/** An MCP server that stands in for a browser: its tools answer with the PNG file named on the command line. */
import { readFileSync } from 'node:fs';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';

const reply = (text, isError) => () => ({
  content: [
    { type: 'text', text },
    { type: 'image', mimeType: 'image/png', data: readFileSync(process.argv[2], 'base64') },
  ],
  isError,
});

const server = new McpServer({ name: 'browser', version: '1.0.0' });
server.registerTool('screenshot', { description: 'Takes a screenshot' }, reply('Took a screenshot.', false));
server.registerTool('click', { description: 'Clicks, and fails' }, reply('No such button.', true));
await server.connect(new StdioServerTransport());
