/** Finds the model servers that run on this machine. It is done only when the user asks, and sends no picture. */
import * as z from 'zod/mini';
import type { LocalServer } from '../protocol/ipc-state.ts';

/** Ollama's, LM Studio's and llama.cpp's. */
const USUAL_PORTS = [11_434, 1234, 8080];
const PATIENCE_MS = 5000;
const MOST_MODELS = 100;

const modelList = z.object({ data: z.nullable(z.array(z.object({ id: z.string() }))) });
const version = z.object({ version: z.string() });
const ollamaModel = z.object({ capabilities: z.array(z.string()) });
const lmStudioList = z.object({ data: z.array(z.object({ id: z.string(), type: z.string() })) });
const llamaCppProperties = z.object({ modalities: z.object({ vision: z.boolean() }) });

/** Undefined for anything but such an answer, since any program may hold these ports. */
async function answerAt<Shape>(url: string, schema: z.ZodMiniType<Shape>, body?: object): Promise<Shape | undefined> {
  const post = body && { method: 'POST', body: JSON.stringify(body) };
  try {
    const response = await fetch(url, { ...post, redirect: 'error', signal: AbortSignal.timeout(PATIENCE_MS) });
    return schema.parse(await response.json());
  } catch {
    return undefined;
  }
}

interface Product {
  name: string;
  sees(model: string): Promise<boolean | undefined> | boolean | undefined;
}

/** Each is known by a route of its own, which also tells whether a model takes images. */
async function productAt(root: string): Promise<Product> {
  const lmStudio = await answerAt(`${root}/api/v0/models`, lmStudioList);
  if (lmStudio)
    return { name: 'LM Studio', sees: (model) => lmStudio.data.some(({ id, type }) => id === model && type === 'vlm') };
  const llamaCpp = await answerAt(`${root}/props`, llamaCppProperties);
  if (llamaCpp) return { name: 'llama.cpp', sees: () => llamaCpp.modalities.vision };
  if (!(await answerAt(`${root}/api/version`, version))) return { name: 'OpenAI-compatible', sees: () => undefined };
  return {
    name: 'Ollama',
    sees: async (model) =>
      (await answerAt(`${root}/api/show`, ollamaModel, { model }))?.capabilities.includes('vision'),
  };
}

async function serverAt(port: number): Promise<LocalServer[]> {
  const root = `http://127.0.0.1:${port}`;
  const listed = await answerAt(`${root}/v1/models`, modelList);
  if (!listed) return [];
  const { name, sees } = await productAt(root);
  const models = (listed.data ?? []).slice(0, MOST_MODELS).map(async ({ id }) => ({ name: id, sees: await sees(id) }));
  return [{ product: name, url: `${root}/v1`, models: await Promise.all(models) }];
}

/** `SIGHTBRIDGE_SERVER_PORTS` replaces the usual ports. */
export async function findLocalServers(ports?: number[]): Promise<LocalServer[]> {
  const usual = process.env.SIGHTBRIDGE_SERVER_PORTS?.split(',').map(Number) ?? USUAL_PORTS;
  return (await Promise.all([...new Set(ports ?? usual)].map(serverAt))).flat();
}
