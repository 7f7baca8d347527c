import { mount } from 'svelte';
import App from './ui/App.svelte';
import './ui/app.css';
import { store } from './workspace/store.svelte';

void store.start().then(() => {
  document.getElementById('loading')?.remove();
  mount(App, { target: document.body });
});
