/** The keys that a lesson is pointing at. Their lines light up in every lane. */
export const spotlight = $state<{ keys: readonly string[] }>({ keys: [] });
