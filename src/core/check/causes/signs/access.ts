import * as says from '../vocabulary';
import { all, any, not, type Signs } from '../words';

export const ACCESS: Signs = [
  ['browser-refused', all(/cors/, any(says.wrong, /must|blocked/))],
  [
    'quota-spent',
    any(
      /insufficient (?:quota|balance|credits?|funds)|exceeded your current quota|credit balance|(?:more|out of) credits|(?:spend(?:ing)?|usage|billing) (?:hard )?(?:limits?|cap)|billing error|payment required/,
    ),
  ],
  [
    'rate-limited',
    any(
      /rate ?limit(?:s|ed)?|too many (?:requests|tokens please)|slow down|throttl\w+|resource (?:has been )?exhausted|quota exceeded/,
    ),
  ],
  [
    'permission-denied',
    any(
      /permission (?:denied|error)|(?:not have|no|lacks?|insufficient) (?:\w+ )?permissions?|(?:in|from) your (?:region|country)|not (?:authorized|allowed) to|(?:region|country|location|territory) (?:is )?not supported|must be verified|not have access to (?:the )?model|has not been used in project/,
    ),
  ],
  [
    'key-refused',
    any(
      all(
        /api ?key|subscription key|(?:security|access|bearer|auth) token|credentials|authentication/,
        /invalid|incorrect|not valid|missing|expired|revoked|no|not provide\w*|fail\w*|must be set|error/,
      ),
      /unauthori[sz]ed|unauthenticated/,
    ),
  ],
  [
    'model-not-found',
    any(
      /models? (?:\w+ ){0,14}(?:not (?:found|exist)|decommissioned)|(?:unknown|invalid|no such) model|model (?:identifier|name|id) (?:is invalid|format)|not a valid model|model .{0,40}not found error/,
    ),
  ],
  // A web page came where JSON was expected.
  ['address-not-found', all(says.brokenJson, /doctype|html/, not(says.call, says.args))],
  [
    'connection-failed',
    any(
      /connection (?:error|refused|reset|closed|timed out)|econn\w+|enotfound|etimedout|fetch failed|failed to fetch|socket hang up|peer closed connection|premature close|incomplete chunked read|(?:request|read) timed out|api ?(?:connection|timeout)(?: timeout)? error/,
    ),
  ],
  [
    'server-failed',
    any(
      /(?:server|model|service|engine|api) (?:is |are )?(?:currently |temporarily )?(?:overloaded|unavailable|busy)|^overloaded|overloaded error|server had an error/,
    ),
  ],
];
