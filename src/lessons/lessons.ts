import type { Format } from '../core/model/tool';
import type { Definition } from '../views/define/describe';
import { CANCEL_ORDERS, ORDER_STATUS } from '../workspace/examples';
import type { Workspace, WorkspaceInput } from '../workspace/workspace';

export interface Page {
  say: string;
  /** Keys whose lines light up in the lanes. */
  point?: string[];
  /** The lane to show where there is room for only one. */
  lane?: Format;
  /** The step of the run to show. Without one, the page is in Define. */
  step?: number;
  /** Changes to the lesson's own setup, for this page. */
  setup?: WorkspaceInput['setup'];
  wholeRequest?: boolean;
  /** Makes this page something to try. */
  check?(workspace: Workspace, definition: Definition | undefined): boolean;
}

export interface Lesson {
  /** Part of the lesson's link, so it never changes. */
  id: string;
  title: string;
  setup: WorkspaceInput['setup'];
  pages: Page[];
}

const laneHas = (definition: Definition | undefined, format: Format, pattern: RegExp): boolean =>
  pattern.test(definition?.lanes[format]?.json ?? '');

const resultsHave = ({ run }: Workspace, pattern: RegExp): boolean =>
  Object.values(run.tape).some((lane) => lane.some((record) => !record?.edited && pattern.test(record?.text ?? '')));

const isEditRefused = ({ run }: Workspace): boolean =>
  Object.values(run.tape).some((lane) => lane.some((record) => record?.edited) && lane.at(-1)?.status === 400);

const BOOKING = `{
  name: "book_room",
  description: "Book a meeting room.",
  params: {
    guests: { type: "integer", minimum: 1, maximum: 12 },
    agenda: { type: "string", format: "uri" },
    labels: {
      type: "object",
      additionalProperties: { type: "string" },
    },
  },
  required: ["guests", "agenda", "labels"],
}
`;

const ANSWER_SHAPE = `{
  name: "order_answer",
  params: {
    status: { type: "string", description: "Where the order is" },
    eta_days: { type: "integer", description: "Days left to delivery" },
  },
  required: ["status", "eta_days"],
}
`;

export const LESSONS: Lesson[] = [
  {
    id: 'loop',
    title: 'The tool loop',
    setup: ORDER_STATUS,
    pages: [
      {
        step: 0,
        point: ['tools'],
        say: 'A model cannot run anything. You send it a question and a description of your tools, and it may ask you to run one.',
      },
      {
        step: 1,
        point: ['tool_calls', 'output', 'content'],
        say: 'This reply is no answer yet. It holds a call: a name, some arguments and an id.',
      },
      { step: 4, point: ['result'], say: 'Your own code runs the call. Here that is the function under Handlers.' },
      {
        step: 6,
        say: 'The API remembers nothing, so the next request repeats the whole conversation, with the call and its result added.',
      },
      {
        step: 9,
        say: 'Now the reply has no call, so the loop ends. That is all an agent is: send, run, append, repeat.',
      },
      {
        step: 0,
        say: 'Try it: ask about order `B-02` in the user message, then press Run to end.',
        check: (workspace) => resultsHave(workspace, /B-02/i),
      },
    ],
  },
  {
    id: 'shapes',
    title: 'One tool, three shapes',
    setup: ORDER_STATUS,
    pages: [
      {
        point: ['name', 'description'],
        say: 'Every API wants the same three things: a name, a description and a JSON Schema. The descriptions are all that the model knows of your tool.',
      },
      {
        point: ['function'],
        say: 'Chat Completions nests them under `function`. Responses has them flat. Sending one shape to the other API is a common 400.',
      },
      {
        point: ['parameters', 'input_schema'],
        say: 'OpenAI calls the schema `parameters`, and Anthropic `input_schema`. Point at any line to find it in the other lanes.',
      },
      {
        say: 'Try it: rename the tool to `track_order`, and watch all three follow.',
        check: (_, definition) => laneHas(definition, 'anthropic', /"track_order"/),
      },
    ],
  },
  {
    id: 'structured',
    title: 'Tools, functions and structured output',
    setup: { ...ORDER_STATUS, tools: ANSWER_SHAPE, handlers: '' },
    pages: [
      {
        point: ['type'],
        say: 'Function calling came first: `functions` in the request, one `function_call` in the reply, and no id. Tool calling replaced it, adding ids, parallel calls and tools that are not functions.',
      },
      {
        setup: { switches: { purpose: 'forced' } },
        point: ['tool_choice'],
        say: 'To get JSON in a fixed shape, people forced a call to a tool that they never ran. Most current Claude models refuse that.',
      },
      {
        setup: { switches: { purpose: 'structured' } },
        point: ['response_format', 'text', 'output_config'],
        say: 'Structured output does that job directly. The same schema shapes the answer itself, and there is no call to answer.',
      },
      {
        setup: { switches: { purpose: 'structured' } },
        say: 'Try it: add a `carrier` of type string to `params`.',
        check: (_, definition) => laneHas(definition, 'responses', /"carrier"/),
      },
    ],
  },
  {
    id: 'strict',
    title: 'Strict mode, and optional as nullable',
    setup: ORDER_STATUS,
    pages: [
      {
        setup: { switches: { strict: false } },
        point: ['required'],
        say: 'Without strict, the schema is only advice. The model may leave out a key, invent one, or send the wrong type.',
      },
      {
        point: ['strict', 'additionalProperties'],
        say: 'With strict, the provider holds the model to the schema. In return, every object must be closed.',
      },
      {
        point: ['include_items'],
        say: 'OpenAI also needs every key to be required, so an optional key becomes required and nullable. Anthropic lets it stay optional.',
      },
      {
        step: 3,
        point: ['handler_gets'],
        say: 'So OpenAI sends `null` where Anthropic sends nothing. Remove that null before the handler runs, or its default never applies.',
      },
      {
        say: 'Try it: add `"include_items"` to `required`, and see the `null` go from the lanes.',
        check: (_, definition) => laneHas(definition, 'anthropic', /"required": \[[^\]]*"include_items"/),
      },
    ],
  },
  {
    id: 'subset',
    title: 'What strict mode refuses',
    setup: { ...ORDER_STATUS, tools: BOOKING, handlers: '', message: 'Book a room for 4.', switches: { strict: true } },
    pages: [
      {
        lane: 'anthropic',
        point: ['guests'],
        say: 'Each provider takes its own subset of JSON Schema. Anthropic refuses `minimum` and `maximum`, so there they move into the description.',
      },
      {
        lane: 'chat',
        point: ['agenda'],
        say: 'OpenAI takes those, but refuses `format: "uri"`. Whatever moves into a description, your own code has to check.',
      },
      {
        point: ['labels'],
        say: 'Some things cannot be said at all. `labels` takes any keys, and a strict object must list its own.',
      },
      {
        say: 'Try it: get all three lanes to Valid. Remove `labels`, list its keys, or use the fix under Problems.',
        check: (_, definition) => definition?.problems.every(({ severity }) => severity !== 'error') === true,
      },
    ],
  },
  {
    id: 'arguments',
    title: 'A string of arguments, or an object',
    setup: ORDER_STATUS,
    pages: [
      {
        step: 2,
        lane: 'chat',
        point: ['arguments'],
        say: 'OpenAI sends the arguments as a string with JSON inside, hence the backslashes. You parse it, and the parse can fail.',
      },
      {
        step: 2,
        lane: 'anthropic',
        point: ['input'],
        say: 'Anthropic sends an object. Normalise both to one type, as below, and the rest of your code need not care.',
      },
      {
        step: 2,
        setup: { scenario: 'cut-off' },
        point: ['arguments', 'input'],
        say: 'When the cap cuts a call short, the string is plainly broken, but the object still looks fine. Only the stop signal tells.',
      },
      {
        step: 1,
        lane: 'chat',
        say: 'Try it: press Edit on the Chat Completions reply, delete the last `}` inside `arguments`, and step on to Run tool.',
        check: (workspace) => resultsHave(workspace, /"error":"The arguments/),
      },
    ],
  },
  {
    id: 'parallel',
    title: 'Parallel calls and pairing',
    setup: CANCEL_ORDERS,
    pages: [
      {
        step: 8,
        point: ['tool_calls', 'output', 'content'],
        say: 'Having seen the orders, the model cancels two in one reply. Each call has an id of its own.',
      },
      {
        step: 11,
        point: ['tool_call_id', 'call_id', 'tool_use_id'],
        say: 'Each result names its call. Chat takes a message for each, Responses an item for each, and Anthropic wants them all in one user message.',
      },
      {
        step: 11,
        say: 'Try it: press Edit on a lane, delete one of its results, and press Run to end. That 400 is the most common one in tool calling.',
        check: isEditRefused,
      },
    ],
  },
  {
    id: 'errors',
    title: 'Errors and stop signals',
    setup: ORDER_STATUS,
    pages: [
      {
        step: 5,
        setup: { scenario: 'throws' },
        point: ['is_error', 'content', 'output'],
        say: 'When a handler fails, the call still needs a result. Send the error, and the model can explain or try again. Only Anthropic has a flag for it.',
      },
      {
        step: 2,
        setup: { scenario: 'cut-off' },
        point: ['finish_reason', 'status', 'stop_reason'],
        say: 'A 200 can still be a failure. Read the stop signal before you run anything: this reply hit the token cap.',
      },
      {
        step: 2,
        setup: { scenario: 'refusal' },
        point: ['refusal', 'stop_reason'],
        say: 'A refusal is a 200 too, and each API puts it in a different place.',
      },
      {
        step: 0,
        say: 'Try it: make the handler `throw new Error("no such order")`, then press Run to end.',
        check: (workspace) => resultsHave(workspace, /"error":"[^"]*no such order/i),
      },
    ],
  },
  {
    id: 'streaming',
    title: 'Streaming',
    setup: { ...ORDER_STATUS, stream: true },
    pages: [
      {
        step: 1,
        say: 'A streamed reply comes as events. The name and the id arrive once, and the arguments follow in fragments. Drag a slider to watch them add up.',
      },
      {
        step: 2,
        point: ['arguments', 'input'],
        say: 'Joined, the events make the same reply as ever. No fragment is JSON by itself, so parse only at the end.',
      },
      {
        step: 1,
        setup: { scenario: 'dropped' },
        say: 'A stream that closes before its last event has failed, however much of the call came. Never run half a call.',
      },
      {
        step: 1,
        setup: { scenario: 'dropped' },
        say: 'Try it: press Retry on a lane, and see the whole call arrive.',
        check: ({ run }) => Object.values(run.tape).some((lane) => lane.some((record) => record?.retried)),
      },
    ],
  },
  {
    id: 'reasoning',
    title: 'Sending reasoning back',
    setup: { ...ORDER_STATUS, scenario: 'reasoning' },
    pages: [
      {
        step: 1,
        lane: 'anthropic',
        point: ['encrypted_content', 'signature'],
        say: 'A reasoning model thinks before it calls. Responses and Messages return that thinking, sealed. Chat Completions returns none.',
      },
      {
        step: 6,
        point: ['encrypted_content', 'signature'],
        say: 'It must go back untouched with the results. So append the reply as it came, and never rebuild it from the calls.',
      },
      {
        step: 6,
        lane: 'anthropic',
        say: 'Try it: press Edit on the Messages request, change a word of `thinking`, and press Next step.',
        check: isEditRefused,
      },
    ],
  },
];
