import { render } from 'svelte/server';
import App from '../App.svelte';
import { definition } from '../define/definition.svelte';

/** The page as a first visit sees it. The build runs this, and puts the result in the HTML. */
export async function prerender(): Promise<string> {
  await definition.prepare();
  return render(App).body;
}
