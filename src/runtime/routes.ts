import type { ContractForm } from "./contract-form.js";
import type { ContractVersion } from "./contract-version.js";
import type { Layout } from "./layout.js";
import { downgraders, type Hop, Route, upgraders } from "./route.js";

/** The routes between the forms of one contract, each planned on first use. */
export class Routes {
  readonly #up = new Map<ContractVersion, Route>();
  readonly #toInput = new Map<ContractVersion, Route>();
  readonly #down = new Map<ContractVersion, Route>();
  readonly #along = new Map<ContractVersion, Route[]>();

  constructor(
    private readonly type: string,
    private readonly normalized: ContractForm,
    private readonly layout: Layout,
  ) {}

  /** From a version to the normalized form. */
  up(from: ContractVersion): Route {
    return (
      this.#up.get(from) ??
      keep(this.#up, from, new Route("upgrader", upgraders(from.chain), from, this.normalized, "output"))
    );
  }

  /** From a version to what the normalized form's model takes as input, where `up` gives its output. */
  toInput(from: ContractVersion): Route {
    const route = (): Route => new Route("upgrader", upgraders(from.chain), from, this.normalized, "payload");
    return this.#toInput.get(from) ?? keep(this.#toInput, from, route());
  }

  /** From the normalized form to a version that `isEmittable`. */
  down(to: ContractVersion): Route {
    return (
      this.#down.get(to) ??
      keep(
        this.#down,
        to,
        new Route("downgrader", [...downgraders(to), ...this.#stamp(to)], this.normalized, to, "payload"),
      )
    );
  }

  /** From a version to one that its chain passes through, if it does. */
  along(from: ContractVersion, to: ContractVersion): Route | undefined {
    const steps = from.chain.indexOf(to);
    if (steps < 0) return undefined;
    const routes = this.#along.get(from) ?? keep(this.#along, from, []);
    routes[steps] ??= new Route(
      "upgrader",
      [...upgraders(from.chain.slice(0, steps)), ...this.#stamp(to)],
      from,
      to,
      "payload",
    );
    return routes[steps];
  }

  #stamp({ name }: ContractVersion): Hop[] {
    const { layout, type } = this;
    return layout.isStamped
      ? [{ version: name, isStamp: true, transform: (payload) => layout.stamp(payload, type, name) }]
      : [];
  }
}

function keep<Key, Value>(map: Map<Key, Value>, key: Key, value: Value): Value {
  map.set(key, value);
  return value;
}
