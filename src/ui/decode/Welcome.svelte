<script lang="ts">
  import { openSample } from './open-paste.svelte';
  import { SAMPLES } from './samples';
</script>

<div class="card">
  <h2>Paste whatever is on your screen</h2>
  <p>
    It can be a request, a reply, a stream, a tool list, an error, a framework's history or the log of a whole run.
    Toolwire reads JSON, Python and Node output, curl commands, HAR files and log lines, even if they are cut short.
  </p>
  <p class="muted">The paste stays in your browser. Nothing is uploaded.</p>
  <ul aria-label="Samples">
    {#each SAMPLES as sample (sample.label)}
      <li>
        <button class="button" onclick={() => openSample(sample)}>
          {sample.label}<span class="muted">{sample.about}</span>
        </button>
      </li>
    {/each}
  </ul>
</div>

<style>
  .card {
    flex: 1 0 auto;
    gap: 8px;
    align-items: center;
    justify-content: center;
    padding: 32px 16px;
    text-align: center;
  }

  h2 {
    font-size: 19px;
    letter-spacing: -0.01em;
  }

  p {
    max-width: 520px;
  }

  ul {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(260px, 1fr));
    gap: 8px;
    width: min(620px, 100%);
    margin-top: 16px;
  }

  .button {
    flex-direction: column;
    gap: 0;
    align-items: start;
    width: 100%;
    padding: 10px 14px;
  }

  .button .muted {
    font-weight: 400;
  }
</style>
