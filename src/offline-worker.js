// The one service worker: it keeps the site for offline use, and hands only the mock's URLs to MSW.
// The build puts the list of files and its hash in front of this script.
/* global FILES, BUILD */

const PREFIX = `toolwire ${registration.scope} `;
const CACHE = PREFIX + BUILD;
const PAGE_WAIT_MS = 3000;

/** If a file still does not come at the second try, the install fails, and the browser repeats it on the next visit. */
async function keepSite() {
  // Files with a hash in their name never change, so only the others must skip the HTTP cache.
  const requests = FILES.map((file) => new Request(file, { cache: file.startsWith('assets/') ? 'default' : 'reload' }));
  const cache = await caches.open(CACHE);
  try {
    await cache.addAll(requests).catch(() => cache.addAll(requests));
  } catch (error) {
    await caches.delete(CACHE);
    throw error;
  }
}

addEventListener('install', (event) => event.waitUntil(keepSite()));

addEventListener('activate', (event) => {
  // The build before this one stays, since a tab that is still open may yet ask for its files.
  const dropOld = async () => {
    const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
    await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  };
  event.waitUntil(dropOld());
});

/** The network first, so that a new deployment shows on the next load. */
async function page(request) {
  const cached = await caches.match('./', { cacheName: CACHE, ignoreVary: true });
  if (!cached) return fetch(request);
  const slow = new Promise((resolve) => setTimeout(resolve, PAGE_WAIT_MS, cached));
  return Promise.race([fetch(request).catch(() => cached), slow]);
}

const asset = async (request) => (await caches.match(request, { ignoreVary: true })) ?? fetch(request);

addEventListener('fetch', (event) => {
  const { request } = event;
  if (request.url.startsWith(`${registration.scope}mock/`)) return;
  // MSW would otherwise see live requests, keys and all.
  event.stopImmediatePropagation();
  if (request.method !== 'GET' || !request.url.startsWith(registration.scope) || FILES.length === 0) return;
  const path = new URL(request.url).pathname.slice(new URL(registration.scope).pathname.length);
  if (request.mode === 'navigate' && (path === '' || path === 'index.html')) event.respondWith(page(request));
  else if (path.startsWith('assets/') || FILES.includes(path)) event.respondWith(asset(request));
});

// MSW unregisters when the last tab closes, which would end offline use.
registration.unregister = () => Promise.resolve(false);

importScripts('./mockServiceWorker.js');
