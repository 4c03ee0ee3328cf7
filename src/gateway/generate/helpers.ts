export interface RequestOf<M extends keyof Methods> extends RequestFrame {
  method: M;
  params: Methods[M]["params"];
}

export type ResponseOf<M extends keyof Methods> = ResponseFrame &
  ({ ok: true; payload: Methods[M]["payload"] } | { ok: false; error: Refusal });

export interface EventOf<E extends keyof Events> extends EventFrame {
  event: E;
  payload: Events[E];
}

export function request<M extends keyof Methods>(id: string, method: M, params: Methods[M]["params"]): RequestOf<M> {
  return { type: "req", id, method, params };
}

/** Narrows a frame to one event. An event that this file does not know is a plain `EventFrame`. */
export function isEvent<E extends keyof Events>(frame: ResponseFrame | EventFrame, event: E): frame is EventOf<E> {
  return frame.type === "event" && frame.event === event;
}
