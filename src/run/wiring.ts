import type { WireFormat } from '../core/formats/wire-format';
import { asObject } from '../core/json/value';
import { recorded } from '../core/loop/request';
import { loopSetup } from '../core/loop/setup';
import type { LoopSetup, Ports } from '../core/loop/steps';
import type { Tool } from '../core/model/tool';
import { scenarioById, type Scenario } from '../mock/scenarios';
import type { Endpoint } from '../transport/endpoint';
import { mockTransport } from '../transport/mock';
import type { Tape } from '../workspace/run-state';
import type { Setup } from '../workspace/workspace';
import type { RunHost } from './host';

const MADE_UP_FAILURE = { error: 'Error: the database is not answering' };

/** A live lane's model is no part of the setup, so its first request is saved whole. That also marks it as live. */
function liveModelOn(tape: Tape, format: WireFormat): string | undefined {
  const [first] = tape;
  const isLive =
    (first?.text !== undefined && !first.edited) ||
    first?.original ||
    tape.some((record) => record?.live ?? record?.original?.live);
  const opening = first?.original?.text === undefined ? first : first.original;
  return isLive
    ? (format.request.read(asObject(recorded(opening ?? undefined)), opening?.path).model ?? '')
    : undefined;
}

/** What one lane is connected to: the mock or a live server, the validator and the sandbox. */
export class Wiring {
  /** Absent for a lane on the mock. */
  readonly model?: string;
  /** A saved run does not name its server. */
  readonly #baseUrl?: string;
  readonly #needs: NonNullable<Scenario['needs']>;
  #mayUseMock: boolean;

  constructor(
    readonly format: WireFormat,
    readonly setup: Setup,
    readonly host: RunHost,
    saved?: Tape,
  ) {
    const endpoint = saved ? undefined : host.endpointOf(format.id);
    this.model = saved ? liveModelOn(saved, format) : endpoint?.model.trim();
    this.#baseUrl = endpoint?.baseUrl;
    this.#mayUseMock = this.model === undefined;
    this.#needs = (this.#mayUseMock ? scenarioById(setup.scenario).needs : undefined) ?? {};
  }

  /** A run belongs to one server and model, as it does to one setup. */
  get isAsBefore(): boolean {
    const now = this.host.endpointOf(this.format.id);
    if (!now) return this.#baseUrl === undefined;
    return now.model.trim() === this.model && now.baseUrl === (this.#baseUrl ?? now.baseUrl);
  }

  /** Where the next request goes. It is never a server that the run does not belong to. */
  get endpoint(): Endpoint | undefined {
    return this.isAsBefore ? this.host.endpointOf(this.format.id) : undefined;
  }

  /** `nowhere`: the lane is live, but its key is not here. */
  get destination(): 'live' | 'mock' | 'nowhere' {
    if (this.endpoint) return 'live';
    return this.#mayUseMock ? 'mock' : 'nowhere';
  }

  allowMock(): void {
    this.#mayUseMock = true;
  }

  loopFor(tools: readonly Tool[], pause: () => Promise<void>): Promise<LoopSetup> {
    const { format, setup, model } = this;
    const { structured, stream, reasoning = false } = this.#needs;
    const switches = {
      ...setup.switches,
      ...(structured && { purpose: 'structured' as const }),
      ...(model !== undefined && { models: { [format.id]: model } }),
    };
    return loopSetup(format, tools, { ...setup, switches, stream: stream ?? setup.stream, reasoning }, pause);
  }

  /** Only a step that the user is watching may reach a live server, or be cut short by `stop`. */
  ports(stop: AbortSignal, isWatched: boolean): Ports {
    const signal = isWatched ? stop : new AbortController().signal;
    const { format, host, setup } = this;
    const endpoint = isWatched ? this.endpoint : undefined;
    const mustThrow = this.#needs.throwingHandler === true;
    const sendToMock: Ports['send'] = async (...sent) =>
      mockTransport(format, await host.mockRoute(isWatched), { scenario: setup.scenario, signal })(...sent);
    return {
      send: endpoint ? host.liveTransport(format, endpoint, signal) : sendToMock,
      validate: host.validate,
      runHandler: (call, earlier) =>
        mustThrow && earlier.length === 0
          ? Promise.resolve(MADE_UP_FAILURE)
          : host.runHandler({
              lane: format.id,
              source: setup.handlers,
              call,
              earlier: earlier.slice(mustThrow ? 1 : 0),
            }),
    };
  }
}
