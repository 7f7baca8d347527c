<script lang="ts">
  import { live } from '../../transport/settings.svelte';
  import { shownLanes } from '../parts/lanes.svelte';
  import EndpointForm from './EndpointForm.svelte';

  const MAX_TIMEOUT_SECONDS = 600;

  function setTimeoutSeconds(seconds: number): void {
    if (seconds >= 1) live.timeoutSeconds = Math.min(seconds, MAX_TIMEOUT_SECONDS);
  }
</script>

<p class="muted">
  Requests go straight from this page to the server, and only when you step. A lane with no key stays on the mock.
</p>
{#each shownLanes.formats as format, index (format.id)}<EndpointForm {format} open={index === 0} />{/each}
<div class="toolbar">
  <label class="grow">
    <input
      type="checkbox"
      checked={live.remember}
      onchange={(event) => live.setRemember(event.currentTarget.checked)}
    />
    Remember keys on this device
  </label>
  <button class="button small" onclick={() => live.forget()}>Forget keys</button>
</div>
<label class="toolbar">
  <span class="grow">Time-out, in seconds of silence</span>
  <input
    class="field number"
    type="number"
    min="1"
    max={MAX_TIMEOUT_SECONDS}
    value={live.timeoutSeconds}
    oninput={(event) => setTimeoutSeconds(event.currentTarget.valueAsNumber)}
    onblur={(event) => (event.currentTarget.valueAsNumber = live.timeoutSeconds)}
  />
</label>

<style>
  .number {
    width: 72px;
  }
</style>
