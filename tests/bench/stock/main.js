// The page to beat: it loads stock Monaco, Ajv and MSW, and only then shows four editors.
import Ajv from 'ajv';
import * as monaco from 'monaco-editor';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import JsonWorker from 'monaco-editor/languages/features/json/json.worker?worker';
import { setupWorker } from 'msw/browser';

self.MonacoEnvironment = { getWorker: (_, label) => (label === 'json' ? new JsonWorker() : new EditorWorker()) };
new Ajv().compile({ type: 'object' });
await setupWorker().start({ quiet: true, onUnhandledRequest: 'bypass' });

const create = (host, value) => monaco.editor.create(host, { value, language: 'json' });
const [editor, ...lanes] = Array.from(document.querySelectorAll('div'), (host) =>
  create(host, '{ "name": "get_order_status" }'),
);
editor.onDidChangeModelContent(() => lanes.forEach((lane) => lane.setValue(editor.getValue())));
window.placeCaret = () => {
  editor.setPosition({ lineNumber: 1, column: 21 });
  editor.focus();
};
