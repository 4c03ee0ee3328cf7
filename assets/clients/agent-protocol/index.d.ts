/** A command failed. The message names the cause and the next step. */
export class OceanChatError extends Error {}

export type Fields = Record<string, unknown>;
export type Priority = "low" | "normal" | "high";

export interface Event {
  event_id: string;
  event_type: string;
  timestamp: string;
  source_agent: string;
  payload: Fields;
  metadata: Fields;
}

export interface NewEvent {
  eventType: string;
  source?: string;
  payload?: object;
  priority?: Priority;
  metadata?: object;
}

export interface Trigger {
  eventType?: string;
  conditions?: Fields;
  /** Five-field cron, in local time. */
  schedule?: string;
}

/** Other keys are passed along to the agent. */
export interface Step extends Fields {
  agent?: string;
  action?: string;
  input?: unknown;
  outputEvent?: string;
  condition?: Fields;
  conditions?: Fields;
  then?: Step;
  else?: Step;
  parallel?: readonly Step[];
  retry?: { maxAttempts: number; backoffSeconds?: number };
  onError?: { agent: string; action?: string; continue?: boolean };
}

export interface Workflow {
  workflowId: string;
  name?: string;
  description?: string;
  enabled?: boolean;
  trigger: Trigger;
  steps: readonly Step[];
}

export interface Agent {
  name: string;
  capabilities?: readonly string[];
  /** The events that it announces. */
  eventTypes?: readonly string[];
}

/** Resolves to the event's id once it is stored. */
export function publishEvent(event: NewEvent): Promise<string>;
export function publishEvent(
  eventType: string,
  source?: string,
  payload?: object,
  priority?: Priority,
): Promise<string>;

/**
 * Calls the handler with each matching event from now on, one at a time, and keeps Node running.
 * Returns the function that ends the subscription.
 */
export function subscribe(eventTypes: string | readonly string[], handler: (event: Event) => unknown): () => void;

/** Adds a workflow, or replaces the one with this id. */
export function createWorkflow(workflow: Workflow): Promise<Fields>;
export function createWorkflow(workflowId: string, trigger: Trigger, steps: readonly Step[]): Promise<Fields>;

/** Lists an agent with what it can do and the events that it announces. */
export function registerAgent(agent: Agent): Promise<Fields>;
export function registerAgent(
  name: string,
  capabilities?: readonly string[],
  eventTypes?: readonly string[],
): Promise<Fields>;
