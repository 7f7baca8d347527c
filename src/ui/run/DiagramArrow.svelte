<!-- @component One row of the diagram. With no label, it is an arrow that is still to come. -->
<script lang="ts">
  import type { Way } from '../../views/run/diagram';

  const { way, label, hasFailed = false }: { way: Way; label?: string; hasFailed?: boolean } = $props();
</script>

<span class={['row', way, { expected: label === undefined, failed: hasFailed }]} aria-hidden="true">
  <span class="line"><span class="one-line">{label}</span></span>
</span>

<style>
  .row {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    height: 32px;
    padding: 5px var(--margin) 7px;
  }

  .line {
    position: relative;
    display: flex;
    justify-content: center;
    padding-inline: 6px;
    border-bottom: 1.5px solid;
    font-size: 11.5px;
  }

  .line::after {
    position: absolute;
    right: 0;
    bottom: -5px;
    width: 8px;
    height: 9px;
    background: currentcolor;
    clip-path: polygon(0 0, 100% 50%, 0 100%);
    content: '';
  }

  :is(.to-model, .from-model) .line {
    grid-column: 2;
  }

  :is(.from-model, .to-tools) .line::after {
    right: auto;
    left: 0;
    scale: -1 1;
  }

  .note .line {
    grid-column: span 2;
    justify-self: center;
    padding-inline: 10px;
    border: 1px solid;
    border-radius: 10px;
    background: var(--surface);
    font-weight: 600;
  }

  .note .line::after {
    content: none;
  }

  .failed {
    color: var(--error);
  }

  .expected {
    color: var(--edge);
  }

  .expected .line {
    border-bottom-style: dashed;
  }
</style>
