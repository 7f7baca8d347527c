<script lang="ts" generics="Value extends string">
  interface Props {
    label: string;
    options: readonly (readonly [value: Value, text: string])[];
    value: Value;
    onchange: (value: Value) => void;
  }

  const { label, options, value, onchange }: Props = $props();
  const name = $props.id();
</script>

<div role="radiogroup" aria-label={label}>
  {#each options as [option, text] (option)}
    <label>
      <input type="radio" {name} checked={option === value} onchange={() => onchange(option)} />
      {text}
    </label>
  {/each}
</div>

<style>
  div {
    display: inline-flex;
    flex-wrap: wrap;
    flex-wrap: wrap;
    max-width: 100%;
    padding: 2px;
    border-radius: 7px;
    background: light-dark(#e4e7ec, #22262e);
  }

  label {
    position: relative;
    flex: auto;
    padding: 4px 10px;
    border-radius: 5px;
    color: var(--muted);
    font-weight: 500;
    text-align: center;
    white-space: nowrap;
  }

  label:has(:checked) {
    background: light-dark(#fff, #3a414e);
    box-shadow: 0 1px 2px #0002;
    color: var(--ink);
  }

  label:has(:focus-visible) {
    outline: 2px solid var(--accent);
  }

  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    opacity: 0;
    cursor: pointer;
  }
</style>
