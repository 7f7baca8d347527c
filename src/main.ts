import { mount } from 'svelte';
import App from './ui/App.svelte';
import './ui/app.css';
import { store, type LinkReader } from './workspace/store.svelte';

const readLessonLink: LinkReader = async (fragment) => (await import('./lessons/links')).fromLessonFragment(fragment);

void store.start(readLessonLink).then(() => {
  document.getElementById('loading')?.remove();
  mount(App, { target: document.body });
});
