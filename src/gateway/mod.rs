//! The gateway: a local WebSocket API through which agents and apps use the service.

mod method;
mod methods;
mod params;
mod refusal;
mod shapes;
