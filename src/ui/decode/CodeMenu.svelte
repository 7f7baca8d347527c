<!-- @component Copies a lane's request as a curl command or as a call of the official SDK. -->
<script lang="ts">
  import { requestAsCode, type Language } from '../../core/export/request-code';
  import { loadFormat } from '../../core/formats';
  import type { BasicFormat } from '../../core/formats/wire-format';
  import { asObject } from '../../core/json/value';
  import { parseJson } from '../../core/text/parse-json';
  import { maskKeys } from '../../transport/endpoint';
  import { live } from '../../transport/settings.svelte';
  import { store } from '../../workspace/store.svelte';
  import { copyText } from '../parts/files';
  import Menu from '../parts/Menu.svelte';

  const { format, path, json }: { format: BasicFormat; path: string; json: string } = $props();

  const CHOICES: [Language, string][] = [
    ['curl', 'Copy as curl'],
    ['typescript', 'Copy as a TypeScript SDK call'],
    ['python', 'Copy as a Python SDK call'],
  ];

  let isCopied = $state(false);

  async function copy(language: Language): Promise<void> {
    const code = await requestAsCode(language, await loadFormat(format.id), { path, body: asObject(parseJson(json)) });
    isCopied = await copyText(maskKeys(code, live.keys));
    if (!isCopied) store.notice = 'The browser did not allow copying.';
    setTimeout(() => (isCopied = false), 1500);
  }
</script>

<span class="muted" role="status">{isCopied ? 'Copied' : ''}</span>
<Menu label="As code" items={CHOICES.map(([language, label]) => ({ label, choose: () => copy(language) }))} />
