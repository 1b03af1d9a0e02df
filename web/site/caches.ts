/** An engine's address names its build, so this cache outlasts versions of the page. */
export const ENGINE_CACHE = "fhe-playground engines";
