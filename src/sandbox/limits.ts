export const HANDLER_TIME_MS = 1000;
export const HANDLER_MEMORY_MB = 64;

export const OUT_OF_TIME = {
  error: `The handler timed out: it ran for over ${HANDLER_TIME_MS / 1000} s and was stopped.`,
  stopped: true,
} as const;
export const OUT_OF_MEMORY = {
  error: `The handler used over ${HANDLER_MEMORY_MB} MB of memory and was stopped.`,
  stopped: true,
} as const;
export const OUT_OF_STACK = {
  error: 'The handler nested too deeply (a stack overflow) and was stopped.',
  stopped: true,
} as const;
