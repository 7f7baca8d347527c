export function loadMock(): Promise<typeof import('../../transport/mock-server')> {
  // MSW reads `localStorage` as it loads, which throws where site data is blocked.
  try {
    localStorage.getItem('');
  } catch {
    Object.defineProperty(window, 'localStorage', { value: { getItem: () => null, setItem: () => undefined } });
  }
  return import('../../transport/mock-server');
}
