/** Turns the makers' files of a SmolVLM or a SmolLM into GGUF, for the tests that run a real `llama-server`. */
import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';

const VERSION = 3;
const VALUE_TYPES = { number: 4, signed: 5, object: 6, boolean: 7, string: 8, array: 9 };
const TOKEN_TYPES = { normal: 1, control: 3 };
const FLOAT32_TENSOR = 0;
const ALIGNMENT = 32;
const HEADER_LENGTH_BYTES = 8;
/** From the makers' names of tensors to llama.cpp's. */
const RENAMINGS = [
  [/^model\.(?:text_model\.)?/, ''],
  [/^embed_tokens/, 'token_embd'],
  [/^lm_head/, 'output'],
  [/^norm/, 'output_norm'],
  [/^vision_model\.(?:encoder\.|embeddings\.)?/, 'v.'],
  ['connector.modality_projection.proj', 'mm.model.fc'],
  ['layers.', 'blk.'],
  ['_embedding', '_embd'],
  ['input_layernorm', 'attn_norm'],
  ['post_attention_layernorm', 'ffn_norm'],
  ['post_layernorm', 'post_ln'],
  ['layer_norm', 'ln'],
  ['self_attn.o_proj', 'attn_output'],
  [/self_attn\.(\w+)_proj/, 'attn_$1'],
  [/mlp\.(\w+)_proj/, 'ffn_$1'],
  ['mlp.fc1', 'ffn_up'],
  ['mlp.fc2', 'ffn_down'],
];

const readJson = (folder, name) => JSON.parse(readFileSync(join(folder, name), 'utf8'));
const uint32 = (value) => new Uint8Array(Uint32Array.of(value).buffer);
const uint64 = (value) => new Uint8Array(BigUint64Array.of(BigInt(value)).buffer);
const padding = (length) => new Uint8Array(-length & (ALIGNMENT - 1));

/** A number is a whole one unless it comes as `{ float }`. */
function scalar(value) {
  if (typeof value === 'string') return Buffer.concat([uint64(Buffer.byteLength(value)), Buffer.from(value)]);
  if (typeof value === 'boolean') return Uint8Array.of(Number(value));
  return typeof value === 'number' ? uint32(value) : new Uint8Array(Float32Array.of(value.float).buffer);
}

function entry([key, value]) {
  if (!Array.isArray(value)) return [scalar(key), uint32(VALUE_TYPES[typeof value]), scalar(value)];
  const itemType = VALUE_TYPES[typeof value[0] === 'number' ? 'signed' : typeof value[0]];
  return [scalar(key), uint32(VALUE_TYPES.array), uint32(itemType), uint64(value.length), ...value.map(scalar)];
}

/** A bfloat16 is the upper half of a float32. */
function widened(halves) {
  const bits = new Uint32Array(halves.length);
  for (let index = 0; index < halves.length; index++) bits[index] = halves[index] << 16;
  return new Uint8Array(bits.buffer);
}

/** Every tensor of these models fills whole blocks of the alignment. */
function* ggufOf(metadata, tensors) {
  let offset = 0;
  const descriptions = tensors.flatMap(({ name, shape, halves }) => {
    const start = offset;
    offset += halves.length * Float32Array.BYTES_PER_ELEMENT;
    return [
      scalar(name),
      uint32(shape.length),
      ...shape.toReversed().map(uint64),
      uint32(FLOAT32_TENSOR),
      uint64(start),
    ];
  });
  const entries = Object.entries(metadata);
  const opening = [Buffer.from('GGUF'), uint32(VERSION), uint64(tensors.length), uint64(entries.length)];
  const header = Buffer.concat([...opening, ...entries.flatMap(entry), ...descriptions]);
  yield* [header, padding(header.length)];
  for (const { halves } of tensors) yield widened(halves);
}

function tensorsIn(folder) {
  const bytes = readFileSync(join(folder, 'model.safetensors'));
  const dataStart = HEADER_LENGTH_BYTES + bytes.readUInt32LE(0);
  const { __metadata__: _, ...stored } = JSON.parse(bytes.toString('utf8', HEADER_LENGTH_BYTES, dataStart));
  return Object.entries(stored).map(([name, { shape, data_offsets: offsets }]) => ({
    name: RENAMINGS.reduce((renamed, [from, to]) => renamed.replace(from, to), name),
    shape,
    halves: new Uint16Array(bytes.buffer, dataStart + offsets[0], (offsets[1] - offsets[0]) / 2),
  }));
}

/** The makers rotate the two halves of each attention head against each other, and llama.cpp neighbouring rows. */
function withRowsInterleaved(tensor, headSize) {
  const [rows, width] = tensor.shape;
  const halves = new Uint16Array(tensor.halves.length);
  for (let row = 0; row < rows; row++) {
    const inHead = row % headSize;
    const from = row - inHead + (inHead % 2) * (headSize / 2) + Math.floor(inHead / 2);
    halves.set(tensor.halves.subarray(from * width, (from + 1) * width), row * width);
  }
  return { ...tensor, halves };
}

function tokenizerMetadata(folder) {
  const { model, added_tokens: added } = readJson(folder, 'tokenizer.json');
  const settings = readJson(folder, 'tokenizer_config.json');
  const tokens = [];
  for (const [token, id] of Object.entries(model.vocab)) tokens[id] = token;
  for (const { id, content } of added) tokens[id] = content;
  const controls = new Set(added.map(({ id }) => id));
  return {
    'tokenizer.ggml.model': 'gpt2',
    'tokenizer.ggml.pre': 'smollm',
    'tokenizer.ggml.tokens': tokens,
    'tokenizer.ggml.token_type': tokens.map((_, id) => (controls.has(id) ? TOKEN_TYPES.control : TOKEN_TYPES.normal)),
    'tokenizer.ggml.merges': model.merges.map((pair) => [pair].flat().join(' ')),
    'tokenizer.ggml.bos_token_id': tokens.indexOf(settings.bos_token),
    'tokenizer.ggml.eos_token_id': tokens.indexOf(settings.eos_token),
    'tokenizer.ggml.add_bos_token': false,
    'tokenizer.chat_template': settings.chat_template,
  };
}

function languageMetadata(text) {
  return {
    'general.architecture': 'llama',
    'llama.context_length': text.max_position_embeddings,
    'llama.embedding_length': text.hidden_size,
    'llama.feed_forward_length': text.intermediate_size,
    'llama.block_count': text.num_hidden_layers,
    'llama.attention.head_count': text.num_attention_heads,
    'llama.attention.head_count_kv': text.num_key_value_heads,
    'llama.attention.layer_norm_rms_epsilon': { float: text.rms_norm_eps },
    'llama.rope.freq_base': { float: text.rope_theta },
  };
}

/** Without a size for cutting pictures into tiles, llama.cpp encodes each picture once, and not up to 17 times. */
function projectorMetadata({ vision_config: vision, scale_factor: scale }, text) {
  const halves = [{ float: 0.5 }, { float: 0.5 }, { float: 0.5 }];
  return {
    'general.architecture': 'clip',
    'clip.has_vision_encoder': true,
    'clip.projector_type': 'idefics3',
    'clip.use_gelu': true,
    'clip.vision.image_size': vision.image_size,
    'clip.vision.patch_size': vision.patch_size,
    'clip.vision.image_mean': halves,
    'clip.vision.image_std': halves,
    'clip.vision.embedding_length': vision.hidden_size,
    'clip.vision.feed_forward_length': vision.intermediate_size,
    'clip.vision.block_count': vision.num_hidden_layers,
    'clip.vision.attention.head_count': vision.num_attention_heads,
    'clip.vision.attention.layer_norm_epsilon': { float: vision.layer_norm_eps },
    'clip.vision.projection_dim': text.hidden_size,
    'clip.vision.projector.scale_factor': scale,
  };
}

/** The projector is the part that sees, so a model of text alone has none. */
export async function convertToGguf(folder, target) {
  const whole = readJson(folder, 'config.json');
  const text = whole.text_config ?? whole;
  const tensors = tensorsIn(folder);
  const ofProjector = tensors.filter(({ name }) => /^(?:v|mm)\./.test(name));
  const headSize = text.hidden_size / text.num_attention_heads;
  const ofLanguage = tensors
    .filter((tensor) => !ofProjector.includes(tensor))
    .map((tensor) => (/\.attn_[qk]\./.test(tensor.name) ? withRowsInterleaved(tensor, headSize) : tensor));
  if (target.projector) await writeFile(target.projector, ggufOf(projectorMetadata(whole, text), ofProjector));
  await writeFile(target.language, ggufOf({ ...languageMetadata(text), ...tokenizerMetadata(folder) }, ofLanguage));
}
