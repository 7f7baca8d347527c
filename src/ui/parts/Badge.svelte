<script lang="ts">
  import type { Severity } from '../../core/model/problem';

  const { tone = 'info', text }: { tone?: Severity | 'fine'; text: string } = $props();
</script>

<span class={tone}>{text}</span>

<style>
  span {
    display: inline-block;
    flex: none;
    padding: 1px 8px;
    border-radius: 10px;
    background: var(--chip);
    color: var(--muted);
    font-size: 11.5px;
    font-weight: 600;
    white-space: nowrap;
  }

  .error {
    background: var(--error-wash);
    color: var(--error);
  }

  .warning {
    background: var(--warning-wash);
    color: var(--warning);
  }

  .fine {
    background: var(--fine-wash);
    color: var(--fine);
  }
</style>
