/** The server's types, which scripts import from "api". check-js makes them from the OpenAPI document. */

import type { paths } from "../build/openapi.js";

export * from "../build/openapi.js";

type Parts<Path> = Path extends `${infer Part}/${infer Rest}` ? [Part, ...Parts<Rest>] : [Path];

/** In a route, `{name}` stands for any one part. */
type Pattern<Route> = { [Place in keyof Route]: Route[Place] extends `{${string}}` ? string : Route[Place] };

type RouteOf<Path> = Path extends `${infer Bare}?${string}`
  ? RouteOf<Bare>
  : Path extends keyof paths
    ? Path
    : { [Route in keyof paths]: Parts<Path> extends Pattern<Parts<Route>> ? Route : never }[keyof paths];

type JsonOf<Operation> = Operation extends { responses: infer Replies }
  ? Replies[keyof Replies & (200 | 201)] extends { content: { "application/json": infer Json } }
    ? Json
    : never
  : never;

/** What a path under /api/v1/ gives, with a body or with none. It is unknown if there is no such route. */
export type Reply<Path extends string, Body = undefined> = [RouteOf<`/${Path}`>] extends [never]
  ? unknown
  : JsonOf<paths[RouteOf<`/${Path}`> & keyof paths][Body extends undefined ? "get" : "post"]>;
