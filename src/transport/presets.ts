import type { BasicFormat } from '../core/formats/wire-format';

export interface Preset {
  name: string;
  baseUrl: string;
  /** Servers on the user's own machine take any key, but a lane needs one to leave the mock. */
  localKey?: string;
}

const IMITATORS: Preset[] = [
  { name: 'OpenRouter', baseUrl: 'https://openrouter.ai/api/v1' },
  { name: 'Ollama', baseUrl: 'http://localhost:11434/v1', localKey: 'ollama' },
  { name: 'llama.cpp', baseUrl: 'http://localhost:8080/v1', localKey: 'no-key' },
];

export const presetsFor = ({ vendor }: BasicFormat): Preset[] => [
  { name: vendor.name, baseUrl: `https://${vendor.host}${vendor.basePath}` },
  ...(vendor.isImitated ? IMITATORS : []),
];
