// The page to beat: it loads stock Monaco, Ajv and MSW, and only then shows anything.
import Ajv from 'ajv';
import * as monaco from 'monaco-editor';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import { setupWorker } from 'msw/browser';

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };
new Ajv().compile({ type: 'object' });
await setupWorker().start({ quiet: true, onUnhandledRequest: 'bypass' });

const editor = monaco.editor.create(document.getElementById('editor'), { value: '{ "name": "get_order_status" }' });
const lanes = [1, 2, 3].map(() => Object.assign(document.createElement('pre'), { className: 'lanes' }));
const show = () => lanes.forEach((lane) => (lane.textContent = editor.getValue()));
document.querySelector('main').append(...lanes);
editor.onDidChangeModelContent(show);
show();
window.placeCaret = () => {
  editor.setPosition({ lineNumber: 1, column: 21 });
  editor.focus();
};
